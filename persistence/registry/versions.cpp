#include "persistence/registry/versions.hpp"

#include <mutex>

#include "domain/values/id.hpp"
#include "persistence/forms/json_tree.hpp"
#include "persistence/forms/json_writer.hpp"
#include "persistence/schemas/limits.hpp"
#include "persistence/system/crypto.hpp"

namespace ordercast::schemas {

BOOST_DESCRIBE_STRUCT(Reference, (), (name, subject, version))

namespace {

const std::string version_columns = R"sql(
  subject, version, schema_id, guid, major, is_shipped, is_deprecated, is_deleted
  FROM schema_versions JOIN schemas ON id = schema_id
)sql";

Versions versions_in(Rows rows) {
  Versions versions;
  for (Row& row : rows) {
    versions.push_back({row.take(0), int(row.integer(1)), int(row.integer(2)), row.take(3),
                        row.is_null(4) ? std::nullopt : std::optional(int(row.integer(4))),
                        row.boolean(5), row.boolean(6), row.boolean(7)});
  }
  return versions;
}

template <class... Values>
Versions select_versions(Database& database, const char* condition, const Values&... values) {
  return versions_in(database.run("SELECT" + version_columns + condition, values...));
}

// Starts afresh when it is full, which real use never makes it.
class SchemaCache {
 public:
  std::optional<Schema> find(const std::string& guid) {
    const std::lock_guard lock(mutex_);
    return schemas_.contains(guid) ? std::optional(schemas_.at(guid)) : std::nullopt;
  }

  void add(const StoredSchema& stored, const Schema& schema) {
    const std::lock_guard lock(mutex_);
    if (bytes_ > limits::cached_schema_bytes) {
      schemas_.clear();
      bytes_ = 0;
    }
    schemas_.emplace(stored.guid, schema);
    bytes_ += stored.text.size();
    for (const auto& [name, text] : stored.referenced) bytes_ += text.size();
  }

 private:
  std::mutex mutex_;
  std::map<std::string, Schema> schemas_;
  std::size_t bytes_ = 0;
};

}  // namespace

std::string Submission::guid() const {
  const std::string digest =
      sha256(schema.json().dump() + json_text(references) + Json(referenced).dump());
  Uuid uuid;
  std::copy_n(digest.begin(), uuid.size(), uuid.begin());
  return format_uuid(uuid);
}

void lock_registry(Database& database) {
  database.run("SELECT pg_advisory_xact_lock(hashtext('ordercast schemas'))");
}

std::vector<std::string> list_subjects(Database& database, Deleted deleted) {
  std::vector<std::string> subjects;
  for (Row& row : database.run(
           "SELECT DISTINCT subject FROM schema_versions WHERE $1 OR NOT is_deleted ORDER BY 1",
           deleted == Deleted::shown)) {
    subjects.push_back(row.take(0));
  }
  return subjects;
}

Versions versions_of(Database& database, const std::string& subject, Deleted deleted) {
  return select_versions(database, "WHERE subject = $1 AND ($2 OR NOT is_deleted) ORDER BY 2",
                         subject, deleted == Deleted::shown);
}

Versions versions_with_schema(Database& database, int schema_id, Deleted deleted) {
  return select_versions(database, "WHERE schema_id = $1 AND ($2 OR NOT is_deleted) ORDER BY 1, 2",
                         schema_id, deleted == Deleted::shown);
}

Versions versions_referring_to(Database& database, const Version& version) {
  const Json reference{{"subject", version.subject}, {"version", version.number}};
  return select_versions(database, "WHERE refs @> $1::jsonb AND NOT is_deleted ORDER BY 1, 2",
                         Json::array({reference}).dump());
}

Versions latest_event_versions(Database& database) {
  return versions_in(database.run("SELECT DISTINCT ON (subject, major)" + version_columns + R"sql(
    WHERE major IS NOT NULL AND NOT is_deleted ORDER BY subject, major, version DESC
  )sql"));
}

std::optional<Version> latest_version(Database& database, const std::string& subject) {
  const Versions found = select_versions(
      database, "WHERE subject = $1 AND NOT is_deleted ORDER BY 2 DESC LIMIT 1", subject);
  return found.empty() ? std::nullopt : std::optional(found[0]);
}

std::optional<StoredSchema> find_schema(Database& database, int id) {
  Rows rows = database.run(R"sql(
    SELECT guid, body, refs, referenced_texts FROM schemas
    WHERE id = $1 AND EXISTS (SELECT FROM schema_versions WHERE schema_id = $1)
  )sql",
                           id);
  if (rows.empty()) return std::nullopt;
  Row& row = rows[0];
  return StoredSchema{id, row.take(0), row.take(1), row.take(2), parse_json(row.text(3))};
}

std::optional<int> id_of_guid(Database& database, const std::string& guid) {
  const Rows rows = database.run("SELECT id FROM schemas WHERE guid = $1", guid);
  return rows.empty() ? std::nullopt : std::optional(int(rows[0].integer(0)));
}

Schema schema_of(Database& database, const Version& version) {
  static SchemaCache cache;
  if (std::optional<Schema> cached = cache.find(version.guid)) return *cached;
  const StoredSchema stored = find_schema(database, version.schema_id).value();
  const Schema schema(stored.text, stored.referenced);
  cache.add(stored, schema);
  return schema;
}

Version add_version(Database& database, const std::string& subject, const Submission& submission,
                    std::optional<int> major, bool is_shipped) {
  database.run(R"sql(
    WITH added AS (
      INSERT INTO schemas (guid, body, refs, referenced_texts)
      SELECT $2::uuid, $3, $4::jsonb, $5 WHERE NOT EXISTS (SELECT FROM schemas WHERE guid = $2::uuid)
      RETURNING id)
    INSERT INTO schema_versions (subject, version, schema_id, major, is_shipped)
    SELECT $1::text, (SELECT coalesce(max(version), 0) + 1 FROM schema_versions WHERE subject = $1),
           id, $6::integer, $7::boolean
    FROM (SELECT id FROM added UNION ALL SELECT id FROM schemas WHERE guid = $2::uuid) AS found
  )sql",
               subject, submission.guid(), submission.text, json_text(submission.references),
               Json(submission.referenced).dump(), major, is_shipped);
  return latest_version(database, subject).value();
}

void save_marks(Database& database, const Version& version) {
  database.run(R"sql(
    UPDATE schema_versions SET is_deprecated = $3, is_deleted = $4
    WHERE subject = $1 AND version = $2
  )sql",
               version.subject, version.number, version.is_deprecated, version.is_deleted);
}

void erase_version(Database& database, const Version& version) {
  database.run("DELETE FROM schema_versions WHERE subject = $1 AND version = $2", version.subject,
               version.number);
}

}  // namespace ordercast::schemas
