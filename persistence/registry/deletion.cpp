#include <ranges>

#include <fmt/core.h>

#include "persistence/registry/dependents.hpp"
#include "persistence/registry/registry.hpp"
#include "persistence/registry/settings.hpp"
#include "persistence/webhooks/endpoints.hpp"

// Hiding and erasing versions, unless something still needs them.
namespace ordercast::schemas {
namespace {

// Called with the version hidden already, so that the contracts show what would be left.
void require_not_depended_on(Database& database, const Version& gone, const Contract& before,
                             const std::vector<Dependent>& dependents) {
  const EventContracts left(database);
  if (!left.versions().contains(gone.subject)) {
    throw RegistryError(ErrorCode::not_permitted,
                        "ordercast sends this event, so it needs a schema.");
  }
  const Contract after = left.contract_of(left.version_for(gone.subject, before.major));
  if (after.major == before.major) {
    return refuse_unless_compatible(check_dependents(before, after, dependents),
                                    ErrorCode::still_needed, "The version is still needed.");
  }
  std::string pinned;
  for (const Dependent& dependent : dependents) {
    if (dependent.major == before.major) pinned += ' ' + dependent.endpoint_id;
  }
  if (pinned.empty()) return;
  throw RegistryError(
      ErrorCode::still_needed,
      fmt::format("These endpoints are pinned to major version {}:{}.", before.major, pinned));
}

void hide_version(Database& database, Version version) {
  if (const Versions referrers = versions_referring_to(database, version); !referrers.empty()) {
    throw RegistryError(
        ErrorCode::still_needed,
        fmt::format("Version {} of '{}' refers to it.", referrers[0].number, referrers[0].subject));
  }
  version.is_deleted = true;
  if (!shipped_contracts().contains(version.subject)) return save_marks(database, version);
  const EventContracts contracts(database);
  const Contract before =
      contracts.contract_of(contracts.version_for(version.subject, *version.major));
  const std::vector<Dependent> dependents = dependents_of(database, contracts, version.subject);
  save_marks(database, version);
  require_not_depended_on(database, version, before, dependents);
  touch_endpoints(database);
}

void erase_hidden(Database& database, const Versions& versions, bool is_whole_subject) {
  for (const Version& version : versions) {
    if (!version.is_deleted) {
      throw RegistryError(is_whole_subject ? ErrorCode::subject_not_soft_deleted
                                           : ErrorCode::version_not_soft_deleted,
                          "Delete it without permanent=true first.");
    }
    if (version.is_shipped) {
      throw RegistryError(
          ErrorCode::not_permitted,
          "A shipped version stays hidden; erased, it would return at the next start.");
    }
    erase_version(database, version);
  }
}

}  // namespace

std::vector<int> delete_versions(Database& database, const std::string& subject,
                                 std::optional<int> only, Deletion deletion) {
  std::vector<int> numbers;
  database.transaction([&] {
    lock_registry(database);
    Versions versions = only ? Versions{existing_version(database, subject, only, Deleted::shown)}
                             : existing_versions(database, subject, Deleted::shown);
    if (deletion == Deletion::permanent) {
      erase_hidden(database, versions, !only);
    } else {
      std::erase_if(versions, [](const Version& version) { return version.is_deleted; });
      if (versions.empty()) {
        throw RegistryError(
            only ? ErrorCode::version_soft_deleted : ErrorCode::subject_soft_deleted,
            "It is deleted already. Add permanent=true to erase it.");
      }
      for (const Version& last : std::views::reverse(versions)) hide_version(database, last);
    }
    if (!latest_version(database, subject)) delete_settings(database, subject);
    for (const Version& version : versions) numbers.push_back(version.number);
  });
  return numbers;
}

}  // namespace ordercast::schemas
