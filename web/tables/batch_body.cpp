#include "web/tables/batch_body.hpp"

#include <fmt/format.h>

#include "domain/tables/invalid_input.hpp"
#include "domain/tables/limits.hpp"
#include "web/http/fields.hpp"

namespace ordercast::tables {

BatchBody::BatchBody(std::string_view body, std::initializer_list<std::string_view> array_names) {
  const JsonNode* root = json_.try_read(body);
  // The slow parser says what is wrong, or else spells the body in a way that the fast one takes.
  if (root == nullptr) root = &json_.read(parse_body(body).dump());
  if (root->kind != JsonNode::Kind::object) throw InvalidInput("", "must be an object");
  for (const JsonNode& member : *root) {
    within(member.name, [&] {
      if (!std::ranges::contains(array_names, member.name)) {
        rest_[member.name] = member.tree();
      } else if (member.kind != JsonNode::Kind::null) {
        if (member.kind != JsonNode::Kind::array || member.children > limits::rows_per_batch) {
          throw InvalidValue(
              fmt::format("must be an array of at most {} objects", limits::rows_per_batch));
        }
        if (!arrays_.emplace(member.name, &member).second) throw InvalidValue("must be given once");
      }
    });
  }
  if (arrays_.empty()) throw InvalidInput(pointer_step(*array_names.begin()), "is required");
}

std::size_t BatchBody::count(std::string_view array_name) const {
  return arrays_.contains(array_name) ? arrays_.at(array_name)->children : 0;
}

void BatchBody::for_each(std::string_view array_name,
                         const std::function<void(const JsonNode&)>& read) const {
  if (!arrays_.contains(array_name)) return;
  within(array_name, [&] {
    std::size_t index = 0;
    for (const JsonNode& element : *arrays_.at(array_name)) {
      within(index++, [&] {
        if (element.kind != JsonNode::Kind::object) throw InvalidValue("must be an object");
        read(element);
      });
    }
  });
}

}  // namespace ordercast::tables
