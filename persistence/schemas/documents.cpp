#include "persistence/schemas/documents.hpp"

#include <set>

#include <boost/url/parse.hpp>
#include <boost/url/url.hpp>
#include <fmt/core.h>

#include "persistence/forms/json_tree.hpp"
#include "persistence/schemas/limits.hpp"

namespace ordercast::schemas {
namespace {

Json parse_schema(std::string_view text) {
  if (text.contains('\0')) {
    throw InvalidSchema("the schema holds a NUL byte; if it is UTF-16, save it as UTF-8");
  }
  try {
    return parse_json(text);
  } catch (const Json::parse_error& error) {
    throw InvalidSchema(fmt::format("the schema is not JSON in UTF-8; see byte {}", error.byte));
  } catch (const Json::out_of_range&) {
    throw InvalidSchema("the schema holds a number too large to read");
  }
}

const std::string* text_at(const Json& object, const char* keyword) {
  const auto found = object.find(keyword);
  return found == object.end() ? nullptr : found->get_ptr<const std::string*>();
}

Draft draft_named(const std::string& uri) {
  for (const auto& [mark, draft] : {std::pair{"draft-04", Draft::v4},
                                    {"draft-06", Draft::v6},
                                    {"draft-07", Draft::v7},
                                    {"2019-09", Draft::v2019},
                                    {"2020-12", Draft::v2020}}) {
    if (uri.contains(mark)) return draft;
  }
  if (uri.contains("draft-0")) {
    throw InvalidSchema("#/$schema must name draft 4, 6, 7, 2019-09 or 2020-12");
  }
  return Draft::unnamed;
}

// The part before the #, and the part after it, percent-decoded.
std::pair<std::string, std::string> split_uri(const std::string& uri) {
  const std::size_t mark = uri.find('#');
  if (mark == std::string::npos) return {uri, ""};
  const std::string fragment = uri.substr(mark + 1);
  const auto encoded = boost::urls::make_pct_string_view(fragment);
  return {uri.substr(0, mark), encoded ? encoded->decode() : fragment};
}

// What is no URI stays as it is, and then names only what is spelled the same.
std::string absolute_uri(const std::string& base, const std::string& reference) {
  const auto parsed_base = boost::urls::parse_uri(base);
  const auto parsed = boost::urls::parse_uri_reference(reference);
  boost::urls::url absolute;
  if (!parsed_base || !parsed || !resolve(*parsed_base, *parsed, absolute)) return reference;
  return absolute.buffer();
}

}  // namespace

Documents::Documents(std::string_view text, const ReferencedTexts& referenced) {
  std::size_t bytes = text.size();
  for (const auto& [name, other] : referenced) bytes += other.size();
  if (bytes > limits::schema_bytes) {
    throw InvalidSchema(fmt::format("a schema may have {} KB, with those that it refers to",
                                    limits::schema_bytes / 1024));
  }
  add("", text);
  for (const auto& [name, other] : referenced) add(name, other);
}

void Documents::add(const std::string& name, std::string_view text) {
  const Json& document = documents_.emplace_back(parse_schema(text));
  resources_.emplace(name, &document);
  const auto own = resources_.emplace(absolute_uri("schema://here/", name), &document).first;
  index(document, {nullptr, name + '#', &own->first, Draft::unnamed}, Role::schema, 0);
}

Documents::Role Documents::role_under(std::string_view keyword) {
  static const std::set<std::string_view> of_schemas{"additionalItems",
                                                     "additionalProperties",
                                                     "allOf",
                                                     "anyOf",
                                                     "contains",
                                                     "else",
                                                     "if",
                                                     "items",
                                                     "not",
                                                     "oneOf",
                                                     "prefixItems",
                                                     "propertyNames",
                                                     "then",
                                                     "unevaluatedItems",
                                                     "unevaluatedProperties"};
  static const std::set<std::string_view> of_names{
      "$defs",     "definitions", "dependencies", "dependentSchemas", "patternProperties",
      "properties"};
  if (of_names.contains(keyword)) return Role::names;
  return of_schemas.contains(keyword) ? Role::schema : Role::data;
}

void Documents::index(const Json& value, Place given, Role role, int depth) {
  Place& place = places_[&value] = std::move(given);
  if (!value.is_structured()) return;
  if (depth == limits::schema_depth) {
    throw InvalidSchema(fmt::format("the schema is nested more than {} deep", depth));
  }
  if (role == Role::schema && value.is_object()) index_identifiers(value, place);
  for (const auto& member : value.items()) {
    Role inner = role == Role::data ? Role::data : Role::schema;
    if (role == Role::schema && value.is_object()) inner = role_under(member.key());
    index(member.value(), {&value, step_to(member.key()), place.base_uri, place.draft}, inner,
          depth + 1);
  }
}

void Documents::index_identifiers(const Json& schema, Place& place) {
  if (const std::string* uri = text_at(schema, "$schema")) place.draft = draft_named(*uri);
  const std::string* id = text_at(schema, "$id");
  if (!id && (place.draft == Draft::v4 || place.draft == Draft::unnamed)) {
    id = text_at(schema, "id");
  }
  const bool is_hidden = place.parent && place.draft < Draft::v2019 && schema.contains("$ref");
  if (id && !is_hidden) {
    const auto [address, anchor] = split_uri(*id);
    if (!address.empty()) {
      place.base_uri =
          &resources_.emplace(absolute_uri(*place.base_uri, address), &schema).first->first;
      if (place.base_uri->size() > limits::schema_uri_bytes) refuse(schema, "has too long an $id");
    }
    anchors_.emplace(std::pair(place.base_uri, anchor), &schema);
  }
  for (const char* keyword : {"$anchor", "$dynamicAnchor"}) {
    if (const std::string* anchor = text_at(schema, keyword)) {
      anchors_.emplace(std::pair(place.base_uri, *anchor), &schema);
    }
  }
  if (const std::string* name = text_at(schema, "$dynamicAnchor")) ++dynamic_anchor_counts_[*name];
  if (schema.contains("$recursiveAnchor")) ++dynamic_anchor_counts_[""];
}

const Json& Documents::target_of(const Json& reference) const {
  if (!reference.is_string()) refuse(reference, "must be a string");
  const auto [address, fragment] = split_uri(reference);
  const std::string& base = *places_.at(&reference).base_uri;
  auto resource = resources_.find(address.empty() ? base : absolute_uri(base, address));
  if (resource == resources_.end()) resource = resources_.find(address);
  if (resource == resources_.end()) {
    refuse(reference,
           "points outside the schema, and nothing is ever fetched: copy that schema "
           "in, or register it and list it under `references`");
  }
  const Json& document = *resource->second;
  const auto anchor = anchors_.find({places_.at(&document).base_uri, fragment});
  try {
    const bool is_pointer = fragment.empty() || fragment.starts_with('/');
    if (is_pointer && document.contains(Json::json_pointer(fragment))) {
      return document.at(Json::json_pointer(fragment));
    }
  } catch (const Json::exception&) {
    refuse(reference, "holds a malformed JSON pointer");
  }
  if (anchor == anchors_.end()) refuse(reference, "points to nothing");
  return *anchor->second;
}

bool Documents::is_static(const Json& dynamic_reference) const {
  const auto count = dynamic_anchor_counts_.find(split_uri(dynamic_reference).second);
  return count == dynamic_anchor_counts_.end() || count->second == 1;
}

void Documents::refuse(const Json& value, std::string_view detail) const {
  std::string location;
  for (const Json* at = &value; at != nullptr; at = places_.at(at).parent) {
    location.insert(0, places_.at(at).step);
  }
  throw InvalidSchema(fmt::format("{} {}", location, detail));
}

}  // namespace ordercast::schemas
