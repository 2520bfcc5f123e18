#include "web/http/fields.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "persistence/forms/json_tree.hpp"

namespace ordercast {
namespace {

std::string pointer_step(std::string_view name) {
  return (Json::json_pointer() / std::string(name)).to_string();
}

bool has_nul(std::string_view text) {
  return text.contains('\0');
}

// Looked at before parsing, because a megabyte of brackets would make a tree of 50 MB.
bool is_nested_too_deeply(std::string_view json) {
  int depth = 0;
  bool is_in_string = false;
  for (std::size_t at = 0; at < json.size() && depth <= limits::json_depth; ++at) {
    const char letter = json[at];
    if (letter == '"') {
      is_in_string = !is_in_string;
    } else if (is_in_string) {
      at += std::size_t(letter == '\\');
    } else {
      depth += int(letter == '[' || letter == '{') - int(letter == ']' || letter == '}');
    }
  }
  return depth > limits::json_depth;
}

// The pointer is put together on the way back up, so a sound body costs no strings.
std::optional<FieldError> find_unstorable(const Json& value) {
  constexpr const char* nul = "must not contain a NUL character";
  if (value.is_string() && has_nul(value.get_ref<const std::string&>())) return FieldError{"", nul};
  if (!value.is_structured()) return std::nullopt;
  for (auto member = value.begin(); member != value.end(); ++member) {
    if (value.is_object() && has_nul(member.key())) return FieldError{"", nul};
    if (auto error = find_unstorable(*member)) {
      error->pointer.insert(
          0,
          pointer_step(value.is_object() ? member.key() : std::to_string(member - value.begin())));
      return error;
    }
  }
  return std::nullopt;
}

std::int64_t within(std::optional<std::int64_t> number, std::int64_t least, std::int64_t most) {
  if (number && *number >= least && *number <= most) return *number;
  throw InvalidValue(fmt::format("must be a whole number from {} to {}", least, most));
}

}  // namespace

Json parse_body(std::string_view body) {
  if (body.empty()) return Json::object();
  if (is_nested_too_deeply(body)) {
    throw invalid_field("", fmt::format("is nested more than {} deep", limits::json_depth));
  }
  Json parsed;
  try {
    // The parser would take a NUL for the end, and ignore what follows it.
    if (has_nul(body)) throw Problem(400, "malformed_json", "The body contains a NUL byte.");
    parsed = parse_json(body);
  } catch (const Json::parse_error& error) {
    throw Problem(400, "malformed_json",
                  fmt::format("The body is not JSON in UTF-8; see byte {}.", error.byte));
  } catch (const Json::out_of_range&) {
    throw Problem(400, "malformed_json", "The body holds a number too large to read.");
  }
  if (auto error = find_unstorable(parsed)) throw invalid_fields({std::move(*error)});
  return parsed;
}

Json parameters_of(const NamedValues& values) {
  Json object = Json::object();
  for (const auto& [name, value] : values) {
    // An empty value is what a form sends for a filter that is not in use.
    if (!value.empty() && !object.emplace(name, value).second) {
      throw invalid_field(pointer_step(name), "must be given only once");
    }
  }
  return object;
}

Uuid id_in_path(const HttpRequest& request, std::string_view what, std::string_view name) {
  try {
    return parse_uuid(*find_value(request.path, name));
  } catch (const InvalidValue&) {
    throw not_found(what);
  }
}

std::int64_t integer_in(const Json& value) {
  if (!value.is_number_integer()) throw InvalidValue("must be a whole number");
  if (value.is_number_unsigned() && value.get<std::uint64_t>() > INT64_MAX) {
    throw InvalidValue("is too large");
  }
  return value.get<std::int64_t>();
}

const std::string& string_in(const Json& value) {
  if (!value.is_string()) throw InvalidValue("must be a string");
  return value.get_ref<const std::string&>();
}

Fields::Fields(std::string pointer, const Json& object)
    : object_(object), pointer_(std::move(pointer)) {
  if (!object.is_object()) throw invalid_field(pointer_, "must be an object");
}

Fields::Fields(const Json& object, std::initializer_list<std::string_view> known,
               std::string pointer)
    : Fields(std::move(pointer), object) {
  std::vector<FieldError> unknown;
  for (const auto& [name, value] : object.get_ref<const Json::object_t&>()) {
    if (std::ranges::contains(known, name)) continue;
    unknown.push_back({pointer_to(name), "is not a known field"});
    if (unknown.size() == limits::field_errors) break;
  }
  if (!unknown.empty()) throw invalid_fields(std::move(unknown));
}

const Json* Fields::find(std::string_view name) const {
  const auto member = object_.find(name);
  return member == object_.end() || member->is_null() ? nullptr : &*member;
}

std::string Fields::pointer_to(std::string_view name) const {
  return pointer_ + pointer_step(name);
}

void Fields::refuse(std::string_view name, std::string detail) const {
  throw invalid_field(pointer_to(name), std::move(detail));
}

std::optional<std::int64_t> Fields::integer(std::string_view name, std::int64_t least,
                                            std::int64_t most) const {
  return read(name, [&](const Json& value) { return within(integer_in(value), least, most); });
}

std::optional<std::int64_t> Fields::digits(std::string_view name, std::int64_t least,
                                           std::int64_t most) const {
  return read(name, [&](const Json& value) {
    const std::string_view text = string_in(value);
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    const bool is_number = error == std::errc() && end == text.end();
    return within(is_number ? std::optional(number) : std::nullopt, least, most);
  });
}

const Json* Fields::array(std::string_view name, std::size_t least, std::size_t most) const {
  const Json* value = find(name);
  if (value != nullptr && (!value->is_array() || value->size() < least || value->size() > most)) {
    refuse(name, fmt::format("must be an array of {} to {} items", least, most));
  }
  return value;
}

}  // namespace ordercast
