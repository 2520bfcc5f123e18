#include "web/http/openapi_schemas.hpp"

#include "persistence/forms/descriptions.hpp"
#include "persistence/forms/json_form.hpp"

namespace ordercast {
namespace {

constexpr std::string_view schema_prefix = "#/components/schemas/";

template <class Enum>
Json enumerators() {
  Json names;
  boost::mp11::mp_for_each<boost::describe::describe_enumerators<Enum>>(
      [&](auto each) { names.push_back(each.name); });
  return names;
}

Json or_null(Json schema) {
  Json either;
  for (const char* note : {"description", "examples"}) {
    if (schema.contains(note)) either[note] = take_member(schema, note);
  }
  either["anyOf"] = Json::array({std::move(schema), Json{{"type", "null"}}});
  return either;
}

}  // namespace

Json take_member(Json& object, const char* name) {
  Json member = std::move(object[name]);
  object.erase(name);
  return member;
}

SchemaSpeller::SchemaSpeller(Json named) : named_(std::move(named)) {
  named_.at("OrderStatus")["enum"] = enumerators<OrderStatus>();
  named_.at("OrderPaymentStatus")["enum"] = enumerators<OrderPaymentStatus>();
  named_.at("PaymentStatus")["enum"] = enumerators<PaymentStatus>();
  named_.at("Provider")["enum"] = enumerators<Provider>();
  named_.at("CaptureMode")["enum"] = enumerators<CaptureMode>();
  named_.at("ProviderOperation")["enum"] = enumerators<ProviderOperation>();
  named_.at("PaymentConcern")["enum"] = enumerators<Concern>();
  named_.at("DisputeState")["enum"] = enumerators<DisputeState>();
  named_.at("AlarmKind")["enum"] = enumerators<AlarmKind>();
}

Json SchemaSpeller::spell(const Json& brief) const {
  if (brief.is_string()) return spell_type(brief);
  if (brief.is_object()) return spell_keywords(brief);
  Json schema = spell(brief.at(0));
  if (!brief.at(1).get_ref<const std::string&>().empty()) schema["description"] = brief[1];
  if (brief.size() > 2) schema["examples"] = Json::array({brief[2]});
  return schema;
}

Json SchemaSpeller::spell_named() const {
  Json schemas;
  for (const auto& [name, brief] : named_.items()) schemas[name] = spell(brief);
  return schemas;
}

Json SchemaSpeller::spell_type(const std::string& type) const {
  const auto before = [&](const char* mark) { return type.substr(0, type.rfind(mark)); };
  if (type.ends_with("|null")) return or_null(spell_type(before("|null")));
  if (type.ends_with("[]")) return {{"type", "array"}, {"items", spell_type(before("[]"))}};
  if (const std::size_t dots = type.find(".."); dots != std::string::npos) {
    return {{"type", "integer"},
            {"minimum", std::stoll(type)},
            {"maximum", std::stoll(type.substr(dots + 2))}};
  }
  if (named_.contains(type)) return {{"$ref", std::string(schema_prefix) + type}};
  // Said outright, because generators of clients take a bare object for an empty one.
  if (type == "object") return {{"type", type}, {"additionalProperties", true}};
  return type == "any" ? Json::object() : Json{{"type", type}};
}

Json SchemaSpeller::spell_keywords(Json schema) const {
  if (schema.contains("enum")) schema["type"] = "string";
  for (const auto& [keyword, type] :
       {std::pair("items", "array"), std::pair("additionalProperties", "object")}) {
    if (!schema.contains(keyword)) continue;
    schema[keyword] = spell(schema[keyword]);
    schema["type"] = type;
  }
  if (schema.contains("anyOf")) {
    for (Json& choice : schema["anyOf"]) choice = spell(choice);
  }
  if (const Json base = take_member(schema, "extends"); !base.is_null()) {
    Json inherited = spell(named_.at(base.get<std::string>()));
    inherited.update(schema);
    schema = std::move(inherited);
  }
  if (const Json item = take_member(schema, "list_of"); !item.is_null()) {
    add_fields(schema, {{"data", {{"items", item}}}, {"next_cursor", "NextCursor"}}, false);
  }
  if (schema.contains("fields")) add_fields(schema, take_member(schema, "fields"), false);
  if (schema.contains("accepts")) add_fields(schema, take_member(schema, "accepts"), true);
  return schema;
}

// As Fields reads a request: an unknown member is refused, and a null counts as absent.
void SchemaSpeller::add_fields(Json& schema, const Json& fields, bool is_request) const {
  schema["type"] = "object";
  if (is_request) schema["additionalProperties"] = false;
  for (const auto& [marked, brief] : fields.items()) {
    const MarkedName field(marked);
    const bool is_new = !schema["properties"].contains(field.name);
    schema["properties"][field.name] =
        is_request && field.is_optional ? or_null(spell(brief)) : spell(brief);
    if (!field.is_optional && is_new) schema["required"].push_back(field.name);
  }
}

Json SchemaSpeller::resolve(const Json& schema) const {
  if (!schema.contains("$ref")) return schema;
  return spell(named_.at(schema["$ref"].get<std::string>().substr(schema_prefix.size())));
}

Json SchemaSpeller::example_of(const Json& schema) const {
  if (schema.contains("examples")) return schema["examples"][0];
  if (schema.contains("$ref")) return example_of(resolve(schema));
  if (schema.contains("enum")) return schema["enum"][0];
  if (schema.contains("items")) return Json::array({example_of(schema["items"])});
  if (schema.contains("anyOf")) {
    const Json& choices = schema["anyOf"];
    return choices.back().value("type", "") == "null" ? Json() : example_of(choices[0]);
  }
  if (!schema.contains("properties")) throw std::logic_error("No example of " + schema.dump());
  Json example = Json::object();
  for (const auto& [name, field] : schema["properties"].items()) {
    if (field.contains("examples")) example[name] = example_of(field);
  }
  for (const std::string name : schema.value("required", Json::array())) {
    example[name] = example_of(schema["properties"][name]);
  }
  return example;
}

}  // namespace ordercast
