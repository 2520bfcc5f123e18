#include "persistence/schemas/node_reader.hpp"

#include <fmt/core.h>

#include "domain/values/invalid_value.hpp"
#include "persistence/schemas/limits.hpp"
#include "persistence/schemas/runaway_check.hpp"

namespace ordercast::schemas {
namespace {

std::optional<Form> type_named(const Json& name) {
  static const std::map<std::string, Form> types{
      {"null", Form::null},     {"boolean", Form::boolean}, {"integer", Form::number},
      {"number", Form::number}, {"string", Form::string},   {"array", Form::array},
      {"object", Form::object}};
  const auto found = name.is_string() ? types.find(name.get<std::string>()) : types.end();
  return found == types.end() ? std::nullopt : std::optional(found->second);
}

// Without these, "unevaluated" means the same as "additional", which can be compared.
bool looks_elsewhere(const Keywords& keywords) {
  return keywords.has_any({"allOf", "anyOf", "oneOf", "if", "$ref", "$dynamicRef", "$recursiveRef",
                           "dependencies", "dependentSchemas", "contains"});
}

bool speaks_of(const Keywords& keywords, Form type) {
  const auto [least, most] = bound_keywords(type);
  if (keywords.has_any({least, most})) return true;
  switch (type) {
    case Form::number:
      return keywords.has_any({"exclusiveMinimum", "exclusiveMaximum", "multipleOf"});
    case Form::string:
      return keywords.has_any({"pattern", "format", "contentEncoding", "contentMediaType"});
    case Form::array:
      return keywords.has_any({"items", "prefixItems", "additionalItems", "uniqueItems", "contains",
                               "unevaluatedItems"});
    default:
      return keywords.has_any({"properties", "patternProperties", "additionalProperties",
                               "required", "propertyNames", "dependencies", "dependentRequired",
                               "dependentSchemas", "unevaluatedProperties"});
  }
}

void add_values(const Keywords& keywords, std::vector<Node>& parts) {
  if (const Json* list = keywords.array("enum")) {
    Node& node = parts.emplace_back(Node{Form::values});
    for (const Json& value : *list) node.values.emplace(canonical(value), &value);
  }
  if (const Json* value = keywords.find("const")) {
    parts.push_back({.form = Form::values, .values = {{canonical(*value), value}}});
  }
}

}  // namespace

const Node& NodeReader::read() {
  const Node* root = node_for(documents_.root());
  while (!unread_.empty()) {
    Node* node = unread_.back();
    unread_.pop_back();
    const Json* source = node->source;
    *node = read_schema(*source);
    node->source = source;
  }
  refuse_runaways(nodes_, documents_);
  return *root;
}

Node& NodeReader::keep(Node node, const Json& source) {
  if (nodes_.size() == limits::schema_nodes) {
    throw InvalidSchema(fmt::format("a schema may have {} subschemas", limits::schema_nodes));
  }
  node.source = &source;
  return nodes_.emplace_back(std::move(node));
}

const Node* NodeReader::node_for(const Json& schema) {
  if (schema.is_boolean()) return schema.get<bool>() ? &anything() : &nothing();
  if (!schema.is_object()) documents_.refuse(schema, "must be a schema: an object, true or false");
  const Node*& node = by_source_[&schema];
  if (!node) node = unread_.emplace_back(&keep({}, schema));
  return node;
}

const Node* NodeReader::node_at(const Keywords& keywords, std::string_view keyword) {
  const Json* schema = keywords.find(keyword);
  return schema ? node_for(*schema) : nullptr;
}

const Node* NodeReader::additional_at(const Keywords& keywords, std::string_view keyword) {
  const Node* node = node_at(keywords, keyword);
  return node == &anything() ? nullptr : node;
}

Nodes NodeReader::nodes_for(const Json& list) {
  Nodes nodes;
  for (const Json& schema : list) nodes.push_back(node_for(schema));
  return nodes;
}

const Pattern* NodeReader::pattern_for(const std::string& text, const Json& place) {
  try {
    const auto [entry, is_new] = patterns_.try_emplace(text, text);
    if (is_new) pattern_instructions_ += entry->second.instructions();
    if (pattern_instructions_ <= limits::pattern_instructions) return &entry->second;
    throw InvalidValue("makes the schema's patterns too large; lower their counts");
  } catch (const InvalidValue& refusal) {
    documents_.refuse(place, refusal.what());
  }
}

Node NodeReader::read_schema(const Json& schema) {
  const Keywords keywords(documents_, schema);
  std::vector<Node> parts;
  for (const std::string_view keyword : {"$ref", "$dynamicRef", "$recursiveRef"}) {
    const Json* reference = keywords.find(keyword);
    if (!reference) continue;
    parts.push_back(
        {.form = Form::reference, .parts = {node_for(documents_.target_of(*reference))}});
    // Before 2019-09, a `$ref` hides the keywords beside it.
    if (keyword == "$ref" && keywords.draft() < Draft::v2019) return parts[0];
    if (keyword != "$ref" && !documents_.is_static(*reference)) {
      documents_.refuse(*reference, "has several possible targets, which is not supported");
    }
  }
  add_types(keywords, parts);
  add_values(keywords, parts);
  add_applicators(keywords, parts);
  Node node = all_of(std::move(parts), schema);
  if (!looks_elsewhere(keywords) ||
      !keywords.has_any({"unevaluatedItems", "unevaluatedProperties"})) {
    return node;
  }
  return {.form = Form::unevaluated,
          .additional_items = node_at(keywords, "unevaluatedItems"),
          .additional_properties = node_at(keywords, "unevaluatedProperties"),
          .parts = {&keep(std::move(node), schema)}};
}

Node NodeReader::all_of(std::vector<Node> parts, const Json& source) {
  if (parts.size() <= 1) return parts.empty() ? Node() : std::move(parts[0]);
  Node all{.form = Form::all_of, .is_implicit = true};
  for (Node& part : parts) {
    if (part.form == Form::conditional) part.siblings = all.parts;
    all.parts.push_back(&keep(std::move(part), source));
  }
  return all;
}

void NodeReader::add_types(const Keywords& keywords, std::vector<Node>& parts) {
  const auto demanded = [&](const Json& name) {
    const std::optional<Form> type = type_named(name);
    if (!type) {
      documents_.refuse(name, "must be null, boolean, integer, number, string, array or object");
    }
    Node node = read_type(keywords, *type);
    node.demands_type = true;
    node.is_integer = name == "integer";
    return node;
  };
  const Json* given = keywords.find("type");
  if (!given) {
    for (const Form type : {Form::number, Form::string, Form::array, Form::object}) {
      if (speaks_of(keywords, type)) parts.push_back(read_type(keywords, type));
    }
  } else if (given->is_array()) {
    if (given->empty() || keywords.names_in(*given).size() != given->size()) {
      documents_.refuse(*given, "must name at least one type, and none twice");
    }
    Node any{.form = Form::any_of, .is_implicit = true};
    for (const Json& name : *given) any.parts.push_back(&keep(demanded(name), keywords.schema()));
    parts.push_back(std::move(any));
  } else {
    parts.push_back(demanded(*given));
  }
}

void NodeReader::add_applicators(const Keywords& keywords, std::vector<Node>& parts) {
  for (const auto& [keyword, form] :
       {std::pair{"allOf", Form::all_of}, {"anyOf", Form::any_of}, {"oneOf", Form::one_of}}) {
    if (const Json* list = keywords.array(keyword)) {
      parts.push_back({.form = form, .parts = nodes_for(*list)});
    }
  }
  if (const Node* forbidden = node_at(keywords, "not")) {
    parts.push_back({.form = Form::negation, .parts = {forbidden}});
  }
  if (!keywords.find("if")) return;
  Node& conditional = parts.emplace_back(Node{Form::conditional});
  for (const char* keyword : {"if", "then", "else"}) {
    const Node* part = node_at(keywords, keyword);
    conditional.parts.push_back(part ? part : &anything());
  }
}

Node NodeReader::read_type(const Keywords& keywords, Form type) {
  Node node{type};
  if (type < Form::number) return node;
  const auto [least, most] = bound_keywords(type);
  node.least = type == Form::number ? keywords.number(least) : keywords.count(least);
  node.most = type == Form::number ? keywords.number(most) : keywords.count(most);
  if (type == Form::number) read_number(keywords, node);
  if (type == Form::string) read_string(keywords, node);
  if (type == Form::array) read_array(keywords, node);
  if (type == Form::object) read_object(keywords, node);
  return node;
}

void NodeReader::read_number(const Keywords& keywords, Node& node) {
  // In draft 4 it is a flag on the inclusive bound.
  const auto exclusive = [&](const char* keyword, const Json*& inclusive) -> const Json* {
    const Json* given = keywords.find(keyword);
    if (!given || !given->is_boolean()) return keywords.number(keyword);
    return given->get<bool>() ? std::exchange(inclusive, nullptr) : nullptr;
  };
  node.above = exclusive("exclusiveMinimum", node.least);
  node.below = exclusive("exclusiveMaximum", node.most);
  node.multiple_of = keywords.number("multipleOf");
  if (node.multiple_of && number_in(*node.multiple_of) <= 0) {
    documents_.refuse(*node.multiple_of, "must be above 0");
  }
}

void NodeReader::read_string(const Keywords& keywords, Node& node) {
  if (const Json* text = keywords.text("pattern")) node.pattern = pattern_for(*text, *text);
  node.format = keywords.text("format");
  node.content_encoding = keywords.text("contentEncoding");
  node.content_media_type = keywords.text("contentMediaType");
}

void NodeReader::read_array(const Keywords& keywords, Node& node) {
  const Json* items = keywords.find("items");
  const Json* prefix = keywords.array("prefixItems");
  const char* additional = prefix ? "items" : "additionalItems";
  if (!prefix && items && items->is_array()) prefix = items;
  node.is_tuple = prefix != nullptr;
  if (prefix) node.prefix = nodes_for(*prefix);
  if (!prefix) node.items = node_at(keywords, "items");
  node.additional_items = additional_at(keywords, additional);
  node.evaluates_all = keywords.has_any({prefix ? additional : "items"});
  if (!node.evaluates_all && keywords.find("unevaluatedItems") && !looks_elsewhere(keywords)) {
    node.evaluates_all = true;
    (prefix ? node.additional_items : node.items) = additional_at(keywords, "unevaluatedItems");
  }
  node.has_unique_items = keywords.flag("uniqueItems");
  node.contains = node_at(keywords, "contains");
  if (const Json* least = keywords.count("minContains")) node.least_contained = number_in(*least);
  if (const Json* most = keywords.count("maxContains")) node.most_contained = number_in(*most);
}

void NodeReader::read_object(const Keywords& keywords, Node& node) {
  for (const auto& [name, schema] : keywords.members("properties")) {
    node.properties[name] = node_for(schema);
  }
  for (const auto& [text, schema] : keywords.members("patternProperties")) {
    node.pattern_properties.push_back({pattern_for(text, schema), node_for(schema)});
  }
  const bool has_own = keywords.find("additionalProperties") || looks_elsewhere(keywords);
  const char* additional = has_own ? "additionalProperties" : "unevaluatedProperties";
  node.additional_properties = additional_at(keywords, additional);
  node.evaluates_all = keywords.has_any({additional});
  node.property_names = node_at(keywords, "propertyNames");
  if (const Json* names = keywords.find("required")) node.required = keywords.names_in(*names);
  for (const char* keyword : {"dependencies", "dependentRequired", "dependentSchemas"}) {
    for (const auto& [name, demand] : keywords.members(keyword)) {
      if (demand.is_array()) {
        node.dependent_required[name].merge(keywords.names_in(demand));
      } else {
        node.dependent_schemas[name] = node_for(demand);
      }
    }
  }
}

}  // namespace ordercast::schemas
