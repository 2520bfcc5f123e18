#include "persistence/schemas/validator.hpp"

#include <unordered_set>

#include <fmt/core.h>

#include "persistence/schemas/formats.hpp"

namespace ordercast::schemas {
namespace {

using Outcome = Validator::Outcome;

// Text is cheaper by the byte than a subschema is, but not free.
constexpr std::size_t bytes_per_step = 16;

Outcome refused(std::string detail) {
  return Violation{"", std::move(detail)};
}

// The pointer is put together on the way back up, so a sound document costs no strings.
Outcome under(std::string_view name, Outcome outcome) {
  if (outcome) outcome->pointer.insert(0, step_to(name));
  return outcome;
}

Outcome check_bounds(const Node& node, const Json& value) {
  if (!node.least && !node.most) return std::nullopt;
  const Number measure = measure_of(value);
  const bool is_short = node.least && measure < number_in(*node.least);
  const bool is_long = node.most && measure > number_in(*node.most);
  if (!is_short && !is_long) return std::nullopt;
  const std::string bound = is_short ? "least " + node.least->dump() : "most " + node.most->dump();
  if (value.is_number()) return refused("must be at " + bound);
  const char* units = value.is_string() ? "characters" : value.is_array() ? "items" : "members";
  return refused(fmt::format("must have at {} {}", bound, units));
}

Outcome check_number(const Node& node, const Json& number) {
  if (node.is_integer && !is_whole(number)) return refused("must be an integer");
  if (node.above && number_in(number) <= number_in(*node.above)) {
    return refused("must be above " + node.above->dump());
  }
  if (node.below && number_in(number) >= number_in(*node.below)) {
    return refused("must be below " + node.below->dump());
  }
  if (node.multiple_of && !is_multiple(number, *node.multiple_of)) {
    return refused("must be a multiple of " + node.multiple_of->dump());
  }
  return std::nullopt;
}

bool is_for_another_type(const Node& node, const Json& value) {
  return node.demands_type && node.form != type_of(value);
}

}  // namespace

Outcome Validator::violation(const Node& node, const Json& value) {
  budget_.spend();
  switch (node.form) {
    case Form::anything:
      return std::nullopt;
    case Form::nothing:
      return refused("is not allowed");
    case Form::values:
      return check_values(node, value);
    case Form::reference:
    case Form::all_of:
      for (const Node* part : node.parts) {
        if (Outcome outcome = violation(*part, value)) return outcome;
      }
      return std::nullopt;
    case Form::any_of:
    case Form::one_of:
      return check_alternatives(node, value);
    case Form::negation:
      return accepts(*node.parts[0], value) ? refused("must not fit what `not` describes")
                                            : std::nullopt;
    case Form::conditional:
      return violation(*node.parts[accepts(*node.parts[0], value) ? 1 : 2], value);
    case Form::unevaluated:
      return check_unevaluated(node, value);
    default:
      return check_type(node, value);
  }
}

Outcome Validator::check_type(const Node& node, const Json& value) {
  if (is_for_another_type(node, value)) return refused("must be " + name_of(node));
  if (node.form != type_of(value)) return std::nullopt;
  Outcome outcome;
  if (value.is_number()) outcome = check_number(node, value);
  if (value.is_string()) outcome = check_string(node, value.get_ref<const std::string&>());
  if (value.is_array()) outcome = check_array(node, value);
  if (value.is_object()) outcome = check_object(node, value);
  return outcome ? outcome : check_bounds(node, value);
}

Outcome Validator::check_string(const Node& node, const std::string& text) {
  budget_.spend(text.size() / bytes_per_step);
  if (node.pattern && !matches(*node.pattern, text, budget_)) {
    return refused("must match " + node.pattern->text());
  }
  if (!node.format || formats_ == Formats::ignored) return std::nullopt;
  const Format* format = format_named(node.format->get_ref<const std::string&>());
  if (!format || format->fits(text)) return std::nullopt;
  return refused(fmt::format("must have the format {}, as in {}", format->name, format->example));
}

Outcome Validator::check_array(const Node& node, const Json& array) {
  budget_.spend(array.size());
  std::unordered_set<std::string> seen;
  std::size_t contained = 0;
  for (std::size_t index = 0; index < array.size(); ++index) {
    const Node* schema = schema_of_item(node, index);
    Outcome outcome = schema ? violation(*schema, array[index]) : std::nullopt;
    if (!outcome && node.has_unique_items && !seen.insert(key_of(array[index])).second) {
      outcome = refused("must differ from the items before it");
    }
    if (outcome) return under(std::to_string(index), std::move(outcome));
    if (node.contains && accepts(*node.contains, array[index])) ++contained;
  }
  const bool has_few = contained < node.least_contained;
  if (!node.contains || (!has_few && contained <= node.most_contained)) return std::nullopt;
  return refused(fmt::format("has too {} items that fit `contains`", has_few ? "few" : "many"));
}

Outcome Validator::check_object(const Node& node, const Json& object) {
  budget_.spend(node.required.size() + object.size());
  for (const std::string& name : node.required) {
    if (!object.contains(name)) return under(name, refused("is required"));
  }
  for (const auto& [name, member] : object.get_ref<const Json::object_t&>()) {
    for (const Node* schema : schemas_of_member(node, name, budget_)) {
      if (Outcome outcome = violation(*schema, member)) return under(name, std::move(outcome));
    }
    if (Outcome outcome = check_member(node, name, object)) return outcome;
  }
  return std::nullopt;
}

// What follows from a member's being there, whatever its value.
Outcome Validator::check_member(const Node& node, const std::string& name, const Json& object) {
  if (node.property_names) {
    if (const Outcome outcome = violation(*node.property_names, name)) {
      return under(name, refused("has a name that " + outcome->detail));
    }
  }
  if (const auto others = node.dependent_required.find(name);
      others != node.dependent_required.end()) {
    budget_.spend(others->second.size());
    for (const std::string& other : others->second) {
      if (!object.contains(other)) return under(other, refused("is required beside " + name));
    }
  }
  const auto schema = node.dependent_schemas.find(name);
  return schema == node.dependent_schemas.end() ? std::nullopt : violation(*schema->second, object);
}

std::string Validator::key_of(const Json& value) {
  std::string key = canonical(value);
  budget_.spend(1 + key.size() / bytes_per_step);
  return key;
}

Outcome Validator::check_values(const Node& node, const Json& value) {
  constexpr std::size_t shown_bytes = 200;
  if (node.values.contains(key_of(value))) return std::nullopt;
  std::string shown;
  for (const auto& [text, allowed] : node.values) {
    if (shown.size() + text.size() > shown_bytes) return refused("must be a value of its enum");
    shown.append(shown.empty() ? "" : ", ").append(text);
  }
  return refused((node.values.size() == 1 ? "must be " : "must be one of: ") + shown);
}

Outcome Validator::check_alternatives(const Node& node, const Json& value) {
  budget_.spend(node.parts.size() / bytes_per_step);
  std::size_t tried = 0;
  bool has_fit = false;
  // The alternative that got furthest into the value is most likely the one that was meant.
  Outcome furthest;
  for (const Node* part : node.parts) {
    if (is_for_another_type(resolved(*part), value)) continue;
    ++tried;
    Outcome outcome = violation(*part, value);
    if (!outcome && node.form == Form::any_of) return std::nullopt;
    if (!outcome && std::exchange(has_fit, true)) return refused("must fit only one of `oneOf`");
    if (outcome && (!furthest || outcome->pointer.size() > furthest->pointer.size())) {
      furthest = std::move(outcome);
    }
  }
  if (has_fit) return std::nullopt;
  if (furthest && (tried == 1 || !furthest->pointer.empty())) return furthest;
  return refused(node.is_implicit ? "must be " + name_of(node)
                                  : fmt::format("must fit one of `{}`", name_of(node)));
}

Outcome Validator::check_unevaluated(const Node& node, const Json& value) {
  if (Outcome outcome = violation(*node.parts[0], value)) return outcome;
  const Node* rest = value.is_array() ? node.additional_items : node.additional_properties;
  if (!rest || !value.is_structured()) return std::nullopt;
  std::vector<bool> marks(value.size());
  mark_evaluated(*node.parts[0], value, marks);
  std::size_t index = 0;
  for (const auto& member : value.items()) {
    if (marks[index++]) continue;
    if (Outcome outcome = violation(*rest, member.value())) return under(member.key(), outcome);
  }
  return std::nullopt;
}

void Validator::mark_evaluated(const Node& node, const Json& value, std::vector<bool>& marks) {
  budget_.spend(1 + marks.size());
  const Node* rest = value.is_array() ? node.additional_items : node.additional_properties;
  const bool is_own_type = node.form == type_of(value);
  if ((node.form == Form::unevaluated && rest) || (is_own_type && node.evaluates_all)) {
    marks.assign(marks.size(), true);
  } else if (node.form == Form::conditional) {
    const bool holds = accepts(*node.parts[0], value);
    if (holds) mark_evaluated(*node.parts[0], value, marks);
    mark_evaluated(*node.parts[holds ? 1 : 2], value, marks);
  } else if (is_own_type) {
    std::size_t index = 0;
    for (const auto& member : value.items()) {
      const bool is_named = value.is_object()
                                ? !schemas_of_member(node, member.key(), budget_).empty()
                                : schema_of_item(node, index) != nullptr;
      if (is_named || (node.contains && accepts(*node.contains, member.value()))) {
        marks[index] = true;
      }
      const auto dependent = node.dependent_schemas.find(member.key());
      if (dependent != node.dependent_schemas.end()) {
        mark_evaluated(*dependent->second, value, marks);
      }
      ++index;
    }
  } else if (node.form != Form::negation) {
    for (const Node* part : node.parts) {
      if (accepts(*part, value)) mark_evaluated(*part, value, marks);
    }
  }
}

}  // namespace ordercast::schemas
