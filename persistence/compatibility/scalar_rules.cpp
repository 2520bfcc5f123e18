#include <cctype>

#include <fmt/core.h>

#include "persistence/compatibility/comparison.hpp"

namespace ordercast::schemas {
namespace {

// As in MAX_LENGTH_ADDED, for maxLength.
std::string rule_for(std::string_view keyword, std::string_view change) {
  std::string rule;
  for (const unsigned char letter : keyword) {
    if (std::isupper(letter) != 0) rule += '_';
    rule += char(std::toupper(letter));
  }
  return fmt::format("{}_{}", rule, change);
}

Difference keyword_difference(const char* keyword, const Json* written, const Json& read,
                              const char* change, const Node* probe) {
  return {rule_for(keyword, written ? change : "ADDED"), step_to(keyword),
          fmt::format("the writer has {} and the reader {}", written ? excerpt(*written) : "none",
                      excerpt(read)),
          probe};
}

struct Bound {
  const char* keyword;
  const Json* Node::* value;
  // The other keyword for the same end of the range.
  const Json* Node::* twin;
  // 1 if a higher value is tighter, and -1 if a lower one is.
  int tightens;
  bool is_exclusive;
};

bool is_met(const Bound& bound, const Node& writer, const Node& reader) {
  const auto slack = [&](const Json* written) {
    return (number_in(*written) - number_in(*(reader.*bound.value))) * bound.tightens;
  };
  if (writer.*bound.value) return slack(writer.*bound.value) >= 0;
  // One keyword may take the place of its twin.
  if (!(writer.*bound.twin) || reader.*bound.twin) return false;
  return bound.is_exclusive ? slack(writer.*bound.twin) > 0 : slack(writer.*bound.twin) >= 0;
}

}  // namespace

void Comparison::compare_bounds(const Node& writer, const Node& reader, Differences& found) {
  const auto [least, most] = bound_keywords(reader.form);
  for (const Bound& bound : {Bound{least, &Node::least, &Node::above, 1, false},
                             Bound{most, &Node::most, &Node::below, -1, false},
                             Bound{"exclusiveMinimum", &Node::above, &Node::least, 1, true},
                             Bound{"exclusiveMaximum", &Node::below, &Node::most, -1, true}}) {
    if (!(reader.*bound.value) || is_met(bound, writer, reader)) continue;
    Node only{reader.form};
    only.*bound.value = reader.*bound.value;
    found.add(keyword_difference(bound.keyword, writer.*bound.value, *(reader.*bound.value),
                                 bound.tightens > 0 ? "INCREASED" : "DECREASED", probe(only)));
  }
}

void Comparison::compare_numbers(const Node& writer, const Node& reader, Differences& found) {
  if (reader.is_integer && !writer.is_integer) {
    found.add({"TYPE_NARROWED", "/type", "the writer has a number and the reader an integer",
               probe({.form = Form::number, .is_integer = true})});
  }
  const Json* written = writer.multiple_of;
  const Json* read = reader.multiple_of;
  if (!read || (written && is_multiple(*written, *read))) return;
  found.add(keyword_difference("multipleOf", written, *read,
                               written && is_multiple(*read, *written) ? "EXPANDED" : "CHANGED",
                               probe({.form = Form::number, .multiple_of = read})));
}

void Comparison::compare_strings(const Node& writer, const Node& reader, Differences& found) {
  if (reader.pattern && (!writer.pattern || writer.pattern->text() != reader.pattern->text())) {
    const Json written = writer.pattern ? writer.pattern->text() : "";
    Difference difference =
        keyword_difference("pattern", writer.pattern ? &written : nullptr, reader.pattern->text(),
                           "CHANGED", probe({.form = Form::string, .pattern = reader.pattern}));
    difference.detail += "; whether one pattern covers another is not decided, but refused";
    found.add(std::move(difference));
  }
  for (const auto& [keyword, note] : {std::pair{"format", &Node::format},
                                      {"contentEncoding", &Node::content_encoding},
                                      {"contentMediaType", &Node::content_media_type}}) {
    if (!(reader.*note) || (writer.*note && *(writer.*note) == *(reader.*note))) continue;
    found.add(keyword_difference(keyword, writer.*note, *(reader.*note), "CHANGED", &anything()));
  }
}

Differences Comparison::compare_values(const Node& writer, const Node& reader) {
  Json lost = Json::array();
  for (const auto& [text, value] : writer.values) {
    budget_.spend(1 + text.size() / 64);
    if (!reader.values.contains(text)) lost.push_back(*value);
  }
  if (lost.empty()) return {};
  const bool has_gained = reader.values.size() + lost.size() > writer.values.size();
  return {{{has_gained ? "ENUM_ARRAY_CHANGED" : "ENUM_ARRAY_NARROWED",
            reader.source->contains("enum") ? "/enum" : "/const",
            "only the writer has " + excerpt(lost), &reader}}};
}

}  // namespace ordercast::schemas
