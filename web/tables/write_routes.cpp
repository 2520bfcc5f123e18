#include <fmt/core.h>

#include "domain/tables/invalid_input.hpp"
#include "domain/values/text.hpp"
#include "persistence/system/crypto.hpp"
#include "persistence/tables/feeding.hpp"
#include "persistence/tables/json/row_json.hpp"
#include "web/registry/schema_gate.hpp"
#include "web/tables/batch_body.hpp"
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

void add_changes(std::vector<StoredRow>& changes, const BatchBody& body, std::string_view member,
                 const Schema& schema, const Stamp& stamp, StoredRow (RowBuilder::*take)()) {
  changes.reserve(changes.size() + body.count(member));
  RowBuilder builder(schema, stamp);
  body.for_each(member, [&](const JsonNode& row) {
    for (const JsonNode& cell : row) {
      const std::size_t column = within(cell.name, [&] { return schema.column_named(cell.name); });
      set_from_json(builder, schema, column, cell);
    }
    changes.push_back((builder.*take)());
  });
}

Fact record_in(std::string_view type, const JsonNode& record) {
  static constexpr JsonNode absent;
  const JsonNode* id = &absent;
  const JsonNode* time = &absent;
  const JsonNode* data = &absent;
  for (const JsonNode& member : record) {
    if (member.name == "id") {
      id = &member;
    } else if (member.name == "time") {
      time = &member;
    } else if (member.name == "data") {
      data = &member;
    } else {
      throw InvalidInput(pointer_step(member.name), "is not a known field");
    }
  }
  const auto text_of = [](const JsonNode& node) {
    if (node.kind != JsonNode::Kind::string) throw InvalidValue("is required, as a string");
    return node.text;
  };
  within("id", [&] { require_name(text_of(*id)); });
  return {type, id->text, within("time", [&] { return parse_time(text_of(*time)); }), *data};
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
  const BatchBody body(http.body, {"rows", "deletes"});
  const Fields fields(body.rest(), {"write_time", "ttl_seconds", "consistency", "if"});
  const Consistency consistency = consistency_in(fields);
  const auto ttl = fields.integer("ttl_seconds", 0, limits::longest_cell_life.count());
  const Time now = api.tables().now();
  const Time written = write_time_of(fields, http, table, database, now);
  const Stamp stamp = within(ttl ? "ttl_seconds" : "write_time", [&] {
    return stamp_for(table.schema, written, now, std::optional<std::chrono::seconds>(ttl));
  });

  std::vector<StoredRow> changes;
  add_changes(changes, body, "rows", table.schema, stamp, &RowBuilder::take_upsert);
  add_changes(changes, body, "deletes", table.schema, stamp, &RowBuilder::take_delete);
  Json reply{{"rows", body.count("rows")}, {"deletes", body.count("deletes")}};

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
  const BatchBody body(http.body, {"records"});
  const Fields fields(body.rest(), {"consistency"});
  std::vector<Fact> records;
  body.for_each("records",
                [&](const JsonNode& record) { records.push_back(record_in(type, record)); });
  SchemaGate gate(database, http.body.size());
  for (std::size_t i = 0; i < records.size() && gate.has_schema(type); ++i) {
    const Json data =
        within("records", [&] { return within(i, [&] { return records[i].data.tree(); }); });
    gate.check(type, data, fmt::format("/records/{}/data", i));
  }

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
