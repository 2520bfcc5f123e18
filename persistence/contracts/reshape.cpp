#include "persistence/contracts/reshape.hpp"

#include <algorithm>

#include "persistence/forms/json_tree.hpp"
#include "persistence/schemas/values.hpp"

namespace ordercast::schemas {
namespace {

// What comes before the first /*, and what comes after it if there is one.
std::pair<Json::json_pointer, std::optional<std::string>> split_at_items(const std::string& field) {
  const std::size_t mark = (field + '/').find("/*/");
  if (mark == std::string::npos) return {Json::json_pointer(field), std::nullopt};
  return {Json::json_pointer(field.substr(0, mark)), field.substr(mark + 2)};
}

void copy_field(const Json& source, const std::string& from, Json& target, const std::string& to) {
  const auto [origin, from_item] = split_at_items(from);
  const auto [place, to_item] = split_at_items(to);
  if (!source.contains(origin)) return;
  if (from_item && to_item && target.contains(place)) {
    const Json& items = source[origin];
    for (std::size_t index = 0; index < items.size(); ++index) {
      copy_field(items[index], *from_item, target[place][index], *to_item);
    }
  } else if (!from_item && !target.contains(place)) {
    Json copy = source[origin];
    target[place] = std::move(copy);
  }
}

// `fields` are relative to the value, and an empty one stands for all of it.
void keep_only(Json& value, const std::vector<std::string_view>& fields) {
  if (!value.is_structured() || std::ranges::any_of(fields, &std::string_view::empty)) return;
  const auto fields_under = [&](const std::string& step) {
    std::vector<std::string_view> inner;
    for (const std::string_view field : fields) {
      if (is_within(field, step)) inner.push_back(field.substr(step.size()));
    }
    return inner;
  };
  for (auto member = value.begin(); member != value.end();) {
    const auto inner = fields_under(value.is_array() ? "/*" : step_to(member.key()));
    if (inner.empty()) {
      member = value.erase(member);
    } else {
      keep_only(*member++, inner);
    }
  }
}

}  // namespace

bool is_within(std::string_view field, std::string_view whole) {
  return field.starts_with(whole) && (field.size() == whole.size() || field[whole.size()] == '/');
}

void apply_moves(Json& data, const std::vector<FieldMove>& moves) {
  for (const FieldMove& move : moves) copy_field(data, move.from, data, move.to);
}

std::string reshaped(std::string_view data, const EventShape& shape) {
  Json tree = parse_json(data);
  apply_moves(tree, shape.moves);
  keep_only(tree, {shape.fields.begin(), shape.fields.end()});
  return tree.dump();
}

}  // namespace ordercast::schemas
