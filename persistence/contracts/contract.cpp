#include "persistence/contracts/contract.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "persistence/contracts/reshape.hpp"
#include "persistence/schemas/limits.hpp"
#include "persistence/schemas/values.hpp"

namespace ordercast::schemas {
namespace {

const Json& keyword_of(const Json& schema, const char* keyword) {
  static const Json absent;
  return schema.contains(keyword) ? schema[keyword] : absent;
}

bool declares_fields(const Json& schema) {
  return keyword_of(schema, "properties").is_object() || keyword_of(schema, "items").is_object();
}

}  // namespace

std::string contract_uri(std::string_view type, int major) {
  return fmt::format("urn:ordercast:schema:{}:{}", type, major);
}

std::optional<int> major_in(const Schema& schema, std::string_view type) {
  const Json& id = keyword_of(schema.json(), "$id");
  if (id.is_null()) return std::nullopt;
  const std::string text = id.is_string() ? id.get<std::string>() : "";
  int major = 0;
  std::from_chars(text.data() + (text.rfind(':') + 1), text.data() + text.size(), major);
  if (major > 0 && text == contract_uri(type, major)) return major;
  throw InvalidSchema("#/$id must end in the major version, as in " + contract_uri(type, 1));
}

Contract::Contract(Schema schema, int major) : major(major), schema_(std::move(schema)) {
  add_fields_inside({.schema = &schema_.json()});
}

void Contract::add_fields_inside(const Field& holder) {
  const auto add = [&](const std::string& step, const Json& schema, bool is_required) {
    Field field{holder.pointer + step, &schema, !declares_fields(schema), is_required,
                holder.is_deprecated || keyword_of(schema, "deprecated") == true};
    if (fields_.size() == limits::contract_fields || field.pointer.size() > limits::field_bytes) {
      throw InvalidSchema(fmt::format("an event may have {} fields, with pointers of {} bytes",
                                      limits::contract_fields, limits::field_bytes));
    }
    if (const Json& origin = keyword_of(schema, "x-moved-from"); !origin.is_null()) {
      if (!origin.is_string())
        throw InvalidSchema(field.pointer + ": x-moved-from must be a string");
      field.moved_from = origin;
    }
    fields_.push_back(field);
    add_fields_inside(field);
  };
  const Json& properties = keyword_of(*holder.schema, "properties");
  const Json& required = keyword_of(*holder.schema, "required");
  if (properties.is_object()) {
    for (const auto& [name, schema] : properties.get_ref<const Json::object_t&>()) {
      // In a pointer these would read as positions in an array.
      if (name.find_first_not_of("*-0123456789") == std::string::npos) {
        throw InvalidSchema(
            fmt::format("an event's field needs a name with a letter, not '{}'", name));
      }
      add(step_to(name), schema, std::ranges::contains(required, Json(name)));
    }
  } else if (declares_fields(*holder.schema)) {
    add("/*", keyword_of(*holder.schema, "items"), false);
  }
}

const Field* Contract::find(std::string_view pointer) const {
  const auto found = std::ranges::find(fields_, pointer, &Field::pointer);
  return found == fields_.end() ? nullptr : &*found;
}

bool Contract::carries(std::string_view pointer) const {
  return std::ranges::any_of(fields_, [&](const Field& field) {
    if (field.pointer == pointer) return true;
    const Json& type = keyword_of(*field.schema, "type");
    const bool may_hold = !type.is_string() || type == "object" || type == "array";
    return field.is_leaf && may_hold && is_within(pointer, field.pointer);
  });
}

std::vector<FieldMove> Contract::moves() const {
  std::vector<FieldMove> moves;
  for (const Field& field : fields_) {
    if (field.moved_from) moves.push_back({*field.moved_from, field.pointer});
  }
  return moves;
}

std::vector<std::string> Contract::fields_for(
    const std::optional<std::vector<std::string>>& declared) const {
  std::vector<std::string> sent;
  for (const Field& field : fields_) {
    if (!field.is_leaf) continue;
    for (const std::string& wanted : declared.value_or(std::vector<std::string>{""})) {
      if (is_within(field.pointer, wanted)) {
        sent.push_back(field.pointer);
      } else if (is_within(wanted, field.pointer) && carries(wanted)) {
        sent.push_back(wanted);
      }
    }
  }
  return sent;
}

}  // namespace ordercast::schemas
