#pragma once

#include "persistence/registry/registry.hpp"
#include "web/http/fields.hpp"

// What the handlers of /registry share. Unlike the rest of the API they follow Confluent's
// conventions: unknown members and parameters are ignored, and errors are {error_code, message}.
namespace ordercast::schemas {

struct RegistryCall {
  // The path's. Empty if it has none.
  std::string subject() const;
  // None for `latest`.
  std::optional<int> version_number() const;
  Version version() const;

  bool flag(std::string_view name) const;
  Deleted deleted() const { return flag("deleted") ? Deleted::shown : Deleted::hidden; }
  // The part of a list that `offset` and `limit` ask for.
  Json page_of(Json::array_t items) const;

  // The schema in the body.
  Submission submission() const;

  const HttpRequest& http;
  Database& database;
};

struct RegistryRoute {
  std::string_view method;
  std::string_view path;
  Scope scope;
  Json (*work)(const RegistryCall&);
};

std::vector<RegistryRoute> subject_routes();
std::vector<RegistryRoute> schema_routes();
std::vector<RegistryRoute> settings_routes();

// None unless all of the text is a number that fits.
std::optional<int> int_in(std::string_view text);

Json schema_view(const StoredSchema& schema);
Json version_view(Database& database, const Version& version);
Json findings_view(const std::vector<Finding>& findings);
Json verdict_view(const Verdict& verdict);

}  // namespace ordercast::schemas
