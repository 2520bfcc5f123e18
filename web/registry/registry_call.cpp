#include "web/registry/registry_call.hpp"

#include <charconv>

#include <boost/algorithm/string/predicate.hpp>

#include "persistence/forms/json_tree.hpp"
#include "persistence/schemas/limits.hpp"

namespace ordercast::schemas {
namespace {

Reference read_reference(const Json& value) {
  const Fields fields = Fields::open(value, "/references");
  const auto version = fields.integer("version", 1, INT32_MAX);
  if (!version) fields.refuse("version", "is required");
  return {fields.required<Label>("name").text(), fields.required<Label>("subject").text(),
          int(*version)};
}

}  // namespace

std::optional<int> int_in(std::string_view text) {
  int number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

std::string RegistryCall::subject() const {
  const std::string* subject = find_value(http.path, "subject");
  try {
    return subject ? Label(*subject).text() : "";
  } catch (const InvalidValue& refusal) {
    throw RegistryError(ErrorCode::invalid_subject,
                        std::string("A subject ") + refusal.what() + '.');
  }
}

std::optional<int> RegistryCall::version_number() const {
  const std::string& text = *find_value(http.path, "version");
  if (text == "latest" || text == "-1") return std::nullopt;
  if (int_in(text) > 0) return int_in(text);
  throw RegistryError(ErrorCode::invalid_version, "A version is a number from 1 up, or latest.");
}

Version RegistryCall::version() const {
  return existing_version(database, subject(), version_number(), deleted());
}

bool RegistryCall::flag(std::string_view name) const {
  const std::string* value = find_value(http.query, name);
  const auto is = [&](auto word) { return boost::iequals(*value, word, std::locale::classic()); };
  if (value == nullptr || is("false")) return false;
  if (!is("true")) throw invalid_field('/' + std::string(name), "must be true or false");
  return true;
}

Json RegistryCall::page_of(Json::array_t items) const {
  const auto count = [&](std::string_view name, std::size_t otherwise) {
    const std::string* text = find_value(http.query, name);
    const std::optional<int> given = text != nullptr ? int_in(*text) : -1;
    if (!given) throw invalid_field('/' + std::string(name), "must be a 32-bit integer");
    // Confluent's clients send -1 for no limit.
    return std::min(*given >= 0 ? *given : otherwise, items.size());
  };
  items.erase(items.begin(), items.begin() + std::ptrdiff_t(count("offset", 0)));
  items.resize(count("limit", items.size()));
  return items;
}

Submission RegistryCall::submission() const {
  const Json body = parse_body(http.body);
  try {
    const Fields fields = Fields::open(body, "");
    if (fields.optional<std::string>("schemaType").value_or("JSON") != "JSON") {
      fields.refuse("schemaType", "must be JSON, as this registry holds only JSON Schemas");
    }
    // Taking them in silence would promise that they are applied.
    if (const Json* rules = fields.find("ruleSet"); rules && !rules->empty()) {
      fields.refuse("ruleSet", "is not supported");
    }
    return submission_of(database, fields.required<std::string>("schema"),
                         fields.items("references", 0, limits::schema_references, read_reference)
                             .value_or(std::vector<Reference>()));
  } catch (const Problem& problem) {
    throw InvalidSchema(problem.detail);
  }
}

Json schema_view(const StoredSchema& schema) {
  Json view{
      {"id", schema.id}, {"guid", schema.guid}, {"schemaType", "JSON"}, {"schema", schema.text}};
  if (schema.references != "[]") view["references"] = parse_json(schema.references);
  return view;
}

Json version_view(Database& database, const Version& version) {
  Json view = schema_view(find_schema(database, version.schema_id).value());
  view.update({{"subject", version.subject}, {"version", version.number}});
  if (version.major) view["major"] = *version.major;
  if (version.is_deprecated) view["deprecated"] = true;
  if (version.is_deleted) view["deleted"] = true;
  return view;
}

Json findings_view(const std::vector<Finding>& findings) {
  Json views = Json::array();
  for (const Finding& finding : findings) {
    views.push_back({{"rule", finding.rule}, {"path", finding.path}, {"message", finding.message}});
    if (finding.witness) views.back()["witness"] = parse_json(*finding.witness);
  }
  return views;
}

Json verdict_view(const Verdict& verdict) {
  Json view{{"is_compatible", verdict.is_compatible()}, {"messages", Json::array()}};
  for (const Finding& finding : verdict.refusals) view["messages"] += finding.message;
  if (!verdict.refusals.empty()) view["findings"] = findings_view(verdict.refusals);
  if (!verdict.warnings.empty()) view["warnings"] = findings_view(verdict.warnings);
  return view;
}

}  // namespace ordercast::schemas
