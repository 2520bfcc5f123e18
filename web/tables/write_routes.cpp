#include <fmt/core.h>

#include "domain/tables/invalid_input.hpp"
#include "domain/values/text.hpp"
#include "persistence/system/crypto.hpp"
#include "persistence/tables/feeding.hpp"
#include "persistence/tables/json/row_json.hpp"
#include "web/tables/table_api.hpp"
#include "web/tables/table_fields.hpp"

namespace ordercast::tables {
namespace {

// A retry has to carry the first try's write time, or it would count as a newer write.
Time write_time_of(const Fields& fields, const HttpRequest& http, const Table& table,
                   Database& database, Time now) {
  const std::optional<Time> given = fields.optional<Time>("write_time");
  if (fields.find("if") != nullptr) {
    if (given) fields.refuse("write_time", "cannot be combined with if");
    return now;
  }
  const std::string* key = find_value(http.headers, "Idempotency-Key");
  if (given || key == nullptr) return given.value_or(now);
  const std::string request = fmt::format("{}\n{}\n{}", table.id, *key, http.body);
  return pin_write_time(database, to_hex(sha256(request)), now);
}

void add_changes(std::vector<StoredRow>& changes, const Fields& fields, std::string_view member,
                 const Schema& schema, const Stamp& stamp, StoredRow (RowBuilder::*take)()) {
  const Json* rows = fields.array(member, 0, limits::rows_per_batch);
  if (rows == nullptr) return;
  changes.reserve(changes.size() + rows->size());
  RowBuilder builder(schema, stamp);
  const auto change_in = [&](const Json& row) {
    for (const auto& cell : members_of(row)) {
      const std::size_t column =
          within(cell.first, [&] { return schema.column_named(cell.first); });
      set_from_json(builder, schema, column, cell.second);
    }
    return (builder.*take)();
  };
  within(member, [&] {
    for (std::size_t i = 0; i < rows->size(); ++i) {
      changes.push_back(within(i, [&] { return change_in((*rows)[i]); }));
    }
  });
}

Condition condition_in(const Schema& schema, const Json& condition) {
  if (condition == "absent") return Condition::absent();
  if (!condition.is_object()) {
    throw InvalidValue(R"(must be "absent", or the values to expect, such as {"version": 17})");
  }
  return Condition::matching(schema, column_values_in(schema, condition));
}

HttpResponse condition_failed(const Schema& schema, const ConditionalOutcome& outcome) {
  Json current = Json::array();
  for (const StoredRow& row : outcome.current) {
    current.push_back(row_to_json(schema, present(schema, row, Selection(schema, {}), 1)));
  }
  return Problem(409, "condition_failed", "The condition does not hold, so nothing was written.")
      .response({{"current", std::move(current)}});
}

HttpResponse post_rows(TableApi& api, const HttpRequest& http, Database& database) {
  const Table table = table_in_path(http, database);
  require_users_own(table);
  const Json body = parse_body(http.body);
  const Fields fields(body, {"rows", "deletes", "write_time", "ttl_seconds", "consistency", "if"});
  if (fields.find("rows") == nullptr && fields.find("deletes") == nullptr) {
    fields.refuse("rows", "or deletes is required");
  }
  const Consistency consistency = consistency_in(fields);
  const auto ttl = fields.integer("ttl_seconds", 0, limits::longest_cell_life.count());
  const Time now = api.tables().now();
  const Time written = write_time_of(fields, http, table, database, now);
  const Stamp stamp = within(ttl ? "ttl_seconds" : "write_time", [&] {
    return stamp_for(table.schema, written, now, std::optional<std::chrono::seconds>(ttl));
  });

  std::vector<StoredRow> changes;
  add_changes(changes, fields, "rows", table.schema, stamp, &RowBuilder::take_upsert);
  Json reply{{"rows", changes.size()}};
  add_changes(changes, fields, "deletes", table.schema, stamp, &RowBuilder::take_delete);
  reply["deletes"] = changes.size() - reply["rows"].get<std::size_t>();

  if (const Json* expected = fields.find("if")) {
    const Condition condition = within("if", [&] { return condition_in(table.schema, *expected); });
    const ConditionalOutcome outcome =
        api.tables().write_if(database, table, std::move(changes), condition, consistency);
    if (!outcome.applied) return condition_failed(table.schema, outcome);
  } else {
    api.tables().write(database, table, std::move(changes), consistency);
    reply["write_time"] = format_time(written);
  }
  return {201, reply.dump()};
}

HttpResponse post_records(TableApi& api, const HttpRequest& http, Database& database) {
  const std::string& type = *find_value(http.path, "type");
  within("type", [&] { require_name(type); });
  const Json body = parse_body(http.body);
  const Fields fields(body, {"records", "consistency"});
  if (fields.find("records") == nullptr) fields.refuse("records", "is required");
  const Json no_data;
  const auto record_in = [&](const Json& object, const std::string& pointer) {
    const Fields record(object, {"id", "time", "data"}, pointer);
    record.required<Label>("id");
    const Json* data = record.find("data");
    return Fact{type, string_in(*record.find("id")), record.required<Time>("time"),
                data != nullptr ? *data : no_data};
  };
  const std::vector<Fact> records = list_in(fields, "records", limits::rows_per_batch, record_in);

  Json reply{{"records", records.size()}};
  for (const FedTable& table :
       feed_records(api.tables(), database, type, records, consistency_in(fields))) {
    reply["rows"][table.name] = table.rows;
  }
  if (!reply.contains("rows")) {
    throw Problem(404, "not_found",
                  "No table has a feed of this record type, so nothing was stored. Declare one.");
  }
  return {201, reply.dump()};
}

}  // namespace

Routes write_routes(TableApi& api) {
  return {
      {"POST", "/v1/tables/{name}/rows", Scope::orders, api.handler(post_rows),
       limits::batch_body_bytes},
      {"POST", "/v1/records/{type}", Scope::orders, api.handler(post_records),
       limits::batch_body_bytes},
  };
}

}  // namespace ordercast::tables
