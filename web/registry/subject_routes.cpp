#include <algorithm>

#include "persistence/registry/dependents.hpp"
#include "web/registry/registry_call.hpp"

namespace ordercast::schemas {
namespace {

Json get_subjects(const RegistryCall& call) {
  const std::string* prefix = find_value(call.http.query, "subjectPrefix");
  Json::array_t subjects;
  for (std::string& subject : list_subjects(call.database, call.deleted())) {
    // Confluent's name for all contexts, which its Java client sends unasked.
    if (!prefix || *prefix == ":*:" || subject.starts_with(*prefix)) subjects.emplace_back(subject);
  }
  return call.page_of(std::move(subjects));
}

Json get_versions(const RegistryCall& call) {
  Json::array_t numbers;
  for (const Version& version : existing_versions(call.database, call.subject(), call.deleted())) {
    numbers.emplace_back(version.number);
  }
  return call.page_of(std::move(numbers));
}

Json get_version(const RegistryCall& call) {
  return version_view(call.database, call.version());
}

Json get_version_schema(const RegistryCall& call) {
  return schema_of(call.database, call.version()).json();
}

Json get_referrers(const RegistryCall& call) {
  Json::array_t ids;
  for (const Version& referrer : versions_referring_to(call.database, call.version())) {
    ids.emplace_back(referrer.schema_id);
  }
  return call.page_of(std::move(ids));
}

Json post_version(const RegistryCall& call) {
  const auto [version, warnings] =
      register_schema(call.database, call.subject(), call.submission());
  Json view = version_view(call.database, version);
  if (!warnings.empty()) view["warnings"] = findings_view(warnings);
  return view;
}

Json look_up(const RegistryCall& call) {
  const Versions versions = existing_versions(call.database, call.subject(), call.deleted());
  const std::string guid = call.submission().guid();
  const auto same = std::ranges::find(versions.rbegin(), versions.rend(), guid, &Version::guid);
  if (same == versions.rend())
    throw RegistryError(ErrorCode::schema_not_found, "Schema not found.");
  return version_view(call.database, *same);
}

Json test_against_all(const RegistryCall& call) {
  return verdict_view(judge(call.database, call.subject(), call.submission()));
}

// As at Confluent, anything is compatible with the latest version of a subject that has none.
Json test_against_one(const RegistryCall& call) {
  const std::optional<int> number = call.version_number();
  if (!latest_version(call.database, call.subject())) {
    if (!number) return test_against_all(call);
    throw RegistryError(ErrorCode::version_not_found, "The subject has no versions.");
  }
  return verdict_view(judge(call.database, call.subject(), call.submission(), call.version()));
}

Deletion deletion_in(const RegistryCall& call) {
  return call.flag("permanent") ? Deletion::permanent : Deletion::soft;
}

Json delete_subject(const RegistryCall& call) {
  return delete_versions(call.database, call.subject(), std::nullopt, deletion_in(call));
}

Json delete_version(const RegistryCall& call) {
  const int number = call.version_number() ? *call.version_number() : call.version().number;
  return delete_versions(call.database, call.subject(), number, deletion_in(call)).at(0);
}

Json set_deprecation(const RegistryCall& call) {
  return version_view(call.database,
                      mark_deprecated(call.database, call.subject(), call.version_number(),
                                      call.http.method == "PUT"));
}

Json major_view(const Version& version, const Contract& contract,
                std::vector<Dependent> dependents) {
  std::erase_if(dependents, [&](const Dependent& each) { return each.major != contract.major; });
  const auto readers_of = [&](const Field* field) {
    Json ids = Json::array();
    for (const Dependent& each : dependents) {
      if (!field || each.reads(field->pointer)) ids += each.endpoint_id;
    }
    return ids;
  };
  Json view{{"major", contract.major},
            {"version", version.number},
            {"deprecated", version.is_deprecated},
            {"endpoints", readers_of(nullptr)},
            {"fields", Json::object()}};
  for (const Field& field : contract.fields()) {
    if (field.is_item()) continue;
    view["fields"][field.pointer] = {{"deprecated", field.is_deprecated},
                                     {"endpoints", readers_of(&field)}};
  }
  return view;
}

// Empty for a subject that is not an event which ordercast sends.
Json get_dependents(const RegistryCall& call) {
  const std::string type =
      existing_versions(call.database, call.subject(), Deleted::hidden)[0].subject;
  const EventContracts contracts(call.database);
  Json majors = Json::array();
  if (!contracts.versions().contains(type)) return majors;
  const std::vector<Dependent> dependents = dependents_of(call.database, contracts, type);
  for (const Version& version : contracts.versions().at(type)) {
    majors.push_back(major_view(version, contracts.contract_of(version), dependents));
  }
  return majors;
}

}  // namespace

std::vector<RegistryRoute> subject_routes() {
  constexpr Scope read = Scope::read;
  constexpr Scope admin = Scope::admin;
  return {
      {"GET", "/registry/subjects", read, get_subjects},
      {"GET", "/registry/subjects/", read, get_subjects},
      {"POST", "/registry/subjects/{subject}", read, look_up},
      {"DELETE", "/registry/subjects/{subject}", admin, delete_subject},
      {"GET", "/registry/subjects/{subject}/dependents", read, get_dependents},
      {"GET", "/registry/subjects/{subject}/versions", read, get_versions},
      {"GET", "/registry/subjects/{subject}/versions/", read, get_versions},
      {"POST", "/registry/subjects/{subject}/versions", admin, post_version},
      {"POST", "/registry/subjects/{subject}/versions/", admin, post_version},
      {"GET", "/registry/subjects/{subject}/versions/{version}", read, get_version},
      {"DELETE", "/registry/subjects/{subject}/versions/{version}", admin, delete_version},
      {"GET", "/registry/subjects/{subject}/versions/{version}/schema", read, get_version_schema},
      {"GET", "/registry/subjects/{subject}/versions/{version}/referencedby", read, get_referrers},
      {"PUT", "/registry/subjects/{subject}/versions/{version}/deprecation", admin,
       set_deprecation},
      {"DELETE", "/registry/subjects/{subject}/versions/{version}/deprecation", admin,
       set_deprecation},
      {"POST", "/registry/compatibility/subjects/{subject}/versions", read, test_against_all},
      {"POST", "/registry/compatibility/subjects/{subject}/versions/", read, test_against_all},
      {"POST", "/registry/compatibility/subjects/{subject}/versions/{version}", read,
       test_against_one},
  };
}

}  // namespace ordercast::schemas
