#pragma once

#include "persistence/registry/registry_error.hpp"
#include "persistence/registry/versions.hpp"

// The registry's rules. Every function throws RegistryError or InvalidSchema for what it refuses.
namespace ordercast::schemas {

// Looks the references up.
Submission submission_of(Database& database, std::string text, std::vector<Reference> references);

// At least one.
Versions existing_versions(Database& database, const std::string& subject, Deleted deleted);
// No number means the latest.
Version existing_version(Database& database, const std::string& subject, std::optional<int> number,
                         Deleted deleted);

// What registering would come to. With `only`, that is the one version compared with.
Verdict judge(Database& database, const std::string& subject, const Submission& submission,
              const std::optional<Version>& only = std::nullopt);

struct Registration {
  Version version;
  std::vector<Finding> warnings;
};

// A schema that the subject has already gets the version that it had.
Registration register_schema(Database& database, const std::string& subject,
                             const Submission& submission);

// A version is first hidden, and only then can it be erased. Without `only`, all are meant.
enum class Deletion { soft, permanent };
std::vector<int> delete_versions(Database& database, const std::string& subject,
                                 std::optional<int> only, Deletion deletion);

Version mark_deprecated(Database& database, const std::string& subject, std::optional<int> number,
                        bool is_deprecated);

// What incoming data of this type must fit: the latest version of the subject of that name.
std::optional<Schema> enforced_schema(Database& database, const std::string& type);

}  // namespace ordercast::schemas
