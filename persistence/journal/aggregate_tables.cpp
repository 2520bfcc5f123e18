#include "persistence/journal/aggregate_tables.hpp"

#include <array>

#include <fmt/core.h>

#include "persistence/forms/descriptions.hpp"
#include "persistence/forms/json_form.hpp"
#include "persistence/forms/stored_forms.hpp"
#include "persistence/journal/line_times.hpp"

namespace ordercast {
namespace {

// Every table starts with (id, version, due_at, state); some add columns for their indexes.
struct AggregateTable {
  std::string name;
  std::string_view id_type;
  std::vector<std::string_view> text_columns;
};

// An aggregate that is not named here has a table called after its kind, with ids of text.
const std::array<AggregateTable, kind_count> aggregate_tables = [] {
  std::array<AggregateTable, kind_count> tables;
  for (Kind kind = 0; kind < kind_count; ++kind) {
    tables.at(kind) = {fmt::format("{}s", name_of(kind)), "text"};
  }
  tables[kind_of<Order>] = {"orders", "uuid", {"customer_id", "status", "reference"}};
  tables[kind_of<InventoryItem>] = {"inventory_items", "text", {"concern"}};
  tables[kind_of<Payment>] = {"payments", "uuid", {"concern", "reference"}};
  tables[kind_of<Notification>] = {"notifications", "uuid"};
  tables[kind_of<OperatorAlarm>] = {"alarms", "text", {"concern"}};
  return tables;
}();

void add_row(LineColumns& columns, const AggregateWrite& write) {
  const State& state = *write.snapshot.state;
  const auto add = [&](const auto&... indexed) {
    columns.add_row(write.aggregate.id, write.snapshot.version, microseconds_of(deadline_of(state)),
                    encode_state(state), indexed...);
  };
  if (const auto* order = std::get_if<Order>(&state)) {
    add(order->customer_id, enum_name(order->status), order->reference);
  } else if (const auto* item = std::get_if<InventoryItem>(&state)) {
    add(item->is_short() ? "stock_shortfall" : Parameter());
  } else if (const auto* payment = std::get_if<Payment>(&state)) {
    const std::optional<Concern> concern = payment->concern();
    add(concern ? enum_name(*concern) : Parameter(), payment->reference);
  } else if (const auto* alarm = std::get_if<OperatorAlarm>(&state)) {
    add(alarm->raised_at ? enum_name(alarm->trouble) : Parameter());
  } else {
    add();
  }
}

struct WriteSql {
  std::string insert;
  std::string update;
};

WriteSql write_sql_for(const AggregateTable& table) {
  std::string names = "version, due_at, state";
  std::string values = "next.version, next.due_at, next.state";
  std::string rows = fmt::format(
      "SELECT unnest(lines(?))::{}, unnest(lines(?))::bigint, time_at(unnest(lines(?))), "
      "unnest(lines(?))",
      table.id_type);
  for (const std::string_view column : table.text_columns) {
    names += fmt::format(", {}", column);
    values += fmt::format(", next.{}", column);
    rows += ", unnest(lines(?))";
  }
  return {fmt::format("INSERT INTO {} (id, {}) {}", table.name, names, rows),
          fmt::format("UPDATE {0} SET ({1}) = ({2}) FROM ({3}) AS next (id, {1}) "
                      "WHERE {0}.id = next.id",
                      table.name, names, values, rows)};
}

}  // namespace

void add_aggregate_writes(CombinedStatement& statement, const std::vector<AggregateWrite>& writes) {
  std::array<LineColumns, kind_count> inserts;
  std::array<LineColumns, kind_count> updates;
  for (const AggregateWrite& write : writes) {
    add_row((write.is_new ? inserts : updates).at(write.aggregate.kind), write);
  }
  for (Kind kind = 0; kind < kind_count; ++kind) {
    const WriteSql sql = write_sql_for(aggregate_tables.at(kind));
    statement.add_rows(sql.insert, inserts.at(kind));
    statement.add_rows(sql.update, updates.at(kind));
  }
}

Snapshot StoredState::decode(Kind kind) const {
  return {version, std::make_shared<const State>(decode_state(kind, text))};
}

std::vector<StoredState> states_in(Rows rows) {
  std::vector<StoredState> states;
  states.reserve(rows.size());
  for (Row& row : rows) states.push_back({row.take(0), row.integer(1), row.take(2)});
  return states;
}

std::vector<StoredState> load_states(Database& database, Kind kind,
                                     const std::vector<std::string>& ids) {
  const AggregateTable& table = aggregate_tables.at(kind);
  // A planner that could count the ids would plan each call anew, at three times the cost of a
  // read.
  return states_in(database.run(
      fmt::format("SELECT id, version, state FROM {0} WHERE id = ANY((SELECT $1::{1}[])::{1}[])",
                  table.name, table.id_type),
      SqlArray::of(ids)));
}

Snapshot load_snapshot(Database& database, const AggregateRef& aggregate) {
  const std::vector<StoredState> found = load_states(database, aggregate.kind, {aggregate.id});
  return found.empty() ? Snapshot() : found.front().decode(aggregate.kind);
}

bool could_be_id(Kind kind, const std::string& text) {
  try {
    require_name(text);
    return aggregate_tables.at(kind).id_type == "text" || format_uuid(parse_uuid(text)) == text;
  } catch (const InvalidValue&) {
    return false;
  }
}

std::vector<StoredVersion> list_versions(Database& database, Kind kind, const std::string& prefix,
                                         const std::string& after, std::size_t limit) {
  const AggregateTable& table = aggregate_tables.at(kind);
  std::string low = prefix;
  // The last code point.
  std::string high = prefix + "\U0010FFFF";
  if (table.id_type == "uuid") {
    const std::size_t given = std::min<std::size_t>(prefix.size(), 36);
    low = prefix + std::string("00000000-0000-0000-0000-000000000000").substr(given);
    high = prefix + std::string("ffffffff-ffff-ffff-ffff-ffffffffffff").substr(given);
    if (!could_be_id(kind, low)) return {};
  }
  std::vector<StoredVersion> versions;
  for (Row& row : database.run(
           fmt::format("SELECT id, version FROM {} WHERE id BETWEEN $1 AND $2 AND id::text <> $3 "
                       "ORDER BY id LIMIT $4",
                       table.name),
           std::max(low, after), high, after, limit)) {
    versions.push_back({row.take(0), row.integer(1)});
  }
  return versions;
}

std::vector<AggregateRef> overdue_aggregates(Database& database, Time now,
                                             std::size_t limit_per_kind) {
  std::string sql;
  for (Kind kind = 0; kind < kind_count; ++kind) {
    sql += fmt::format(R"sql(
      {} (SELECT {}, id::text FROM {} AS aggregate
          WHERE due_at <= $1 AND NOT EXISTS (
            SELECT FROM parked_reactions WHERE aggregate_id = aggregate.id::text AND position = 0)
          ORDER BY due_at LIMIT $2)
    )sql",
                       kind == 0 ? "" : "UNION ALL", kind, aggregate_tables.at(kind).name);
  }
  std::vector<AggregateRef> overdue;
  for (Row& row : database.run(sql, now, limit_per_kind)) {
    overdue.push_back({Kind(row.integer(0)), row.take(1)});
  }
  return overdue;
}

}  // namespace ordercast
