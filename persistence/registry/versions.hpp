#pragma once

#include <optional>
#include <string>
#include <vector>

#include "persistence/database/database.hpp"
#include "persistence/schemas/schema.hpp"

// The registry's rows. registry.hpp has the rules for changing them.
namespace ordercast::schemas {

struct Reference {
  std::string name;
  std::string subject;
  int version;
};

// A schema as it was sent, with its references looked up.
struct Submission {
  std::string text;
  std::vector<Reference> references;
  ReferencedTexts referenced;
  Schema schema{text, referenced};

  // The same for schemas that differ only in spacing and in the order of members.
  std::string guid() const;
};

struct StoredSchema {
  int id;
  std::string guid;
  std::string text;
  // JSON.
  std::string references;
  ReferencedTexts referenced;
};

struct Version {
  std::string subject;
  int number;
  int schema_id;
  std::string guid;
  // Only for the events that ordercast sends.
  std::optional<int> major;
  bool is_shipped;
  bool is_deprecated;
  bool is_deleted;
};
using Versions = std::vector<Version>;

enum class Deleted { hidden, shown };

// Until the transaction ends. Whoever changes a schema, or what depends on one, takes it first.
void lock_registry(Database& database);

std::vector<std::string> list_subjects(Database& database, Deleted deleted);
// Each list is in the order of subject and number.
Versions versions_of(Database& database, const std::string& subject, Deleted deleted);
Versions versions_with_schema(Database& database, int schema_id, Deleted deleted);
Versions versions_referring_to(Database& database, const Version& version);
// The latest version of each major version of the events that ordercast sends.
Versions latest_event_versions(Database& database);
std::optional<Version> latest_version(Database& database, const std::string& subject);

// Only a schema that some version has.
std::optional<StoredSchema> find_schema(Database& database, int id);
std::optional<int> id_of_guid(Database& database, const std::string& guid);
// From a cache, after the first time.
Schema schema_of(Database& database, const Version& version);

// The next version of the subject.
Version add_version(Database& database, const std::string& subject, const Submission& submission,
                    std::optional<int> major, bool is_shipped);
void save_marks(Database& database, const Version& version);
void erase_version(Database& database, const Version& version);

}  // namespace ordercast::schemas
