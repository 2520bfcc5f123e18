#include "domain/limits.hpp"
#include "persistence/forms/json_tree.hpp"
#include "web/registry/registry_call.hpp"

namespace ordercast::schemas {
namespace {

StoredSchema schema_in_path(const RegistryCall& call) {
  const std::string* guid = find_value(call.http.path, "guid");
  std::optional<int> id;
  try {
    id = guid ? id_of_guid(call.database, format_uuid(parse_uuid(*guid)))
              : int_in(*find_value(call.http.path, "id"));
  } catch (const InvalidValue&) {
    id = std::nullopt;
  }
  std::optional<StoredSchema> schema = id ? find_schema(call.database, *id) : std::nullopt;
  if (!schema) throw RegistryError(ErrorCode::schema_not_found, "Schema not found.");
  return std::move(*schema);
}

Json get_schema(const RegistryCall& call) {
  return schema_view(schema_in_path(call));
}

Json get_bare_schema(const RegistryCall& call) {
  return parse_json(schema_in_path(call).text);
}

Json get_schema_versions(const RegistryCall& call) {
  Json::array_t pairs;
  for (const Version& version :
       versions_with_schema(call.database, schema_in_path(call).id, call.deleted())) {
    pairs.push_back({{"subject", version.subject}, {"version", version.number}});
  }
  return call.page_of(std::move(pairs));
}

Json get_schema_subjects(const RegistryCall& call) {
  Json::array_t subjects;
  for (const Version& version :
       versions_with_schema(call.database, schema_in_path(call).id, call.deleted())) {
    if (subjects.empty() || subjects.back() != version.subject)
      subjects.emplace_back(version.subject);
  }
  return call.page_of(std::move(subjects));
}

Json get_schemas(const RegistryCall& call) {
  const std::string* prefix = find_value(call.http.query, "subjectPrefix");
  Versions versions;
  for (const std::string& subject : list_subjects(call.database, call.deleted())) {
    if (prefix && !subject.starts_with(*prefix)) continue;
    const Versions all = versions_of(call.database, subject, call.deleted());
    const bool wants_latest = call.flag("latestOnly") && !all.empty();
    versions.insert(versions.end(), wants_latest ? all.end() - 1 : all.begin(), all.end());
  }
  Json::array_t positions;
  while (positions.size() < versions.size()) positions.emplace_back(positions.size());
  Json views = Json::array();
  for (const Json& position : call.page_of(std::move(positions))) {
    if (views.size() == limits::page_items) break;
    views.push_back(version_view(call.database, versions[position.get<std::size_t>()]));
  }
  return views;
}

}  // namespace

std::vector<RegistryRoute> schema_routes() {
  return {
      {"GET", "/registry", Scope::read, [](const RegistryCall&) { return Json::object(); }},
      {"GET", "/registry/", Scope::read, [](const RegistryCall&) { return Json::object(); }},
      {"GET", "/registry/schemas", Scope::read, get_schemas},
      {"GET", "/registry/schemas/types", Scope::read,
       [](const RegistryCall&) { return Json::array({"JSON"}); }},
      {"GET", "/registry/schemas/guids/{guid}", Scope::read, get_schema},
      {"GET", "/registry/schemas/ids/{id}", Scope::read, get_schema},
      {"GET", "/registry/schemas/ids/{id}/schema", Scope::read, get_bare_schema},
      {"GET", "/registry/schemas/ids/{id}/subjects", Scope::read, get_schema_subjects},
      {"GET", "/registry/schemas/ids/{id}/versions", Scope::read, get_schema_versions},
  };
}

}  // namespace ordercast::schemas
