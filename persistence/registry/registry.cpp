#include "persistence/registry/registry.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/core.h>

#include "domain/inbound/facts.hpp"
#include "persistence/contracts/fulfilment.hpp"
#include "persistence/contracts/type_names.hpp"
#include "persistence/registry/dependents.hpp"
#include "persistence/registry/settings.hpp"
#include "persistence/schemas/limits.hpp"
#include "persistence/webhooks/endpoints.hpp"

namespace ordercast::schemas {
namespace {

// Newest first, up to the first that refuses.
Verdict check_history(Database& database, const std::string& subject, const Versions& history,
                      const Schema& schema) {
  const Settings settings = settings_in_force(database, subject);
  Verdict verdict;
  for (const Version& earlier : std::views::reverse(history)) {
    verdict.add(
        check_change({fmt::format("version {}", earlier.number), schema_of(database, earlier)},
                     {"the new schema", schema}, *settings.level, *settings.policy));
    if (!verdict.is_compatible() || !is_transitive(*settings.level)) break;
  }
  return verdict;
}

// None unless ordercast sends this type.
std::optional<int> major_for(const std::string& subject, const Versions& live,
                             const Schema& schema) {
  if (!shipped_contracts().contains(subject)) return std::nullopt;
  const int newest = *std::ranges::max(live, {}, &Version::major).major;
  const int major = major_in(schema, subject).value_or(newest);
  if (major == newest + 1 || std::ranges::contains(live, std::optional(major), &Version::major)) {
    return major;
  }
  throw InvalidSchema(
      fmt::format("#/$id must name a major version that is in use, or {}", newest + 1));
}

Verdict check_sent_event(Database& database, const std::string& type, const Contract& next) {
  const EventContracts contracts(database);
  const Contract current = contracts.contract_of(contracts.version_for(type, next.major));
  Verdict verdict = check_dependents(current, next, dependents_of(database, contracts, type));
  verdict.add(check_deprecations(current, next));
  verdict.add(check_fulfilment(shipped_contracts().at(type).back(), next));
  return verdict;
}

// Kafka's clients name subjects after topics and classes, which are no event types.
bool looks_like_event_type(const std::string& subject) {
  return subject.contains('.') && !subject.ends_with("-value") && !subject.ends_with("-key");
}

Verdict check_new_subject(Database& database, const std::string& subject) {
  if (!looks_like_event_type(subject)) return {};
  std::vector<std::string> existing(inbound_types.begin(), inbound_types.end());
  if (std::ranges::contains(existing, subject)) return {};
  for (std::string& other : list_subjects(database, Deleted::hidden)) {
    if (looks_like_event_type(other) && !std::ranges::contains(inbound_types, other)) {
      existing.push_back(std::move(other));
    }
  }
  return check_type_name(subject, existing);
}

}  // namespace

Submission submission_of(Database& database, std::string text, std::vector<Reference> references) {
  ReferencedTexts referenced;
  const auto add = [&](const std::string& name, const std::string& other) {
    if (referenced.emplace(name, other).first->second == other) return;
    throw InvalidSchema(fmt::format("the references give the name {} to two schemas", name));
  };
  for (const Reference& reference : references) {
    const Versions versions = versions_of(database, reference.subject, Deleted::hidden);
    const auto version = std::ranges::find(versions, reference.version, &Version::number);
    if (version == versions.end()) {
      throw InvalidSchema(fmt::format("there is no version {} of '{}' to refer to",
                                      reference.version, reference.subject));
    }
    const StoredSchema stored = find_schema(database, version->schema_id).value();
    add(reference.name, stored.text);
    for (const auto& [name, other] : stored.referenced) add(name, other);
  }
  return {std::move(text), std::move(references), std::move(referenced)};
}

Versions existing_versions(Database& database, const std::string& subject, Deleted deleted) {
  Versions versions = versions_of(database, subject, deleted);
  if (!versions.empty()) return versions;
  throw RegistryError(ErrorCode::subject_not_found,
                      fmt::format("Subject '{}' not found.", subject));
}

Version existing_version(Database& database, const std::string& subject, std::optional<int> number,
                         Deleted deleted) {
  const Versions versions = existing_versions(database, subject, deleted);
  if (!number) return versions.back();
  const auto found = std::ranges::find(versions, *number, &Version::number);
  if (found != versions.end()) return *found;
  throw RegistryError(ErrorCode::version_not_found, fmt::format("Version {} not found.", *number));
}

Verdict judge(Database& database, const std::string& subject, const Submission& submission,
              const std::optional<Version>& only) {
  Versions history = versions_of(database, subject, Deleted::hidden);
  Verdict verdict;
  if (const std::optional<int> major = major_for(subject, history, submission.schema)) {
    verdict = check_sent_event(database, subject, Contract(submission.schema, *major));
    // A new major version owes nothing to the old ones, which go on being sent.
    std::erase_if(history, [&](const Version& version) { return version.major != major; });
    if (only && only->major != major) return verdict;
  }
  verdict.add(
      check_history(database, subject, only ? Versions{*only} : history, submission.schema));
  return verdict;
}

Registration register_schema(Database& database, const std::string& subject,
                             const Submission& submission) {
  Registration registration;
  database.transaction([&] {
    lock_registry(database);
    const Versions live = versions_of(database, subject, Deleted::hidden);
    const auto same = std::ranges::find(live, submission.guid(), &Version::guid);
    if (same != live.end()) {
      registration.version = *same;
      return;
    }
    if (live.size() >= limits::versions_per_subject) {
      throw RegistryError(
          ErrorCode::not_permitted,
          fmt::format("A subject may have {} versions. Delete old ones.", live.size()));
    }
    Verdict verdict = live.empty() ? check_new_subject(database, subject) : Verdict();
    refuse_unless_compatible(verdict, ErrorCode::invalid_subject, "One fact has one name.");
    verdict.add(judge(database, subject, submission));
    refuse_unless_compatible(
        verdict, ErrorCode::incompatible,
        fmt::format("The schema is incompatible with an earlier one of '{}'.", subject));
    const std::optional<int> major = major_for(subject, live, submission.schema);
    registration = {add_version(database, subject, submission, major, false), verdict.warnings};
    if (major) touch_endpoints(database);
  });
  return registration;
}

Version mark_deprecated(Database& database, const std::string& subject, std::optional<int> number,
                        bool is_deprecated) {
  Version version;
  database.transaction([&] {
    lock_registry(database);
    version = existing_version(database, subject, number, Deleted::hidden);
    version.is_deprecated = is_deprecated;
    save_marks(database, version);
  });
  return version;
}

std::optional<Schema> enforced_schema(Database& database, const std::string& type) {
  const std::optional<Version> version = latest_version(database, type);
  if (!version || version->major) return std::nullopt;
  return schema_of(database, *version);
}

}  // namespace ordercast::schemas
