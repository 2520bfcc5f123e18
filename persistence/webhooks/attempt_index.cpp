#include "persistence/webhooks/attempt_index.hpp"

#include "domain/webhooks/limits.hpp"
#include "persistence/tables/each_row.hpp"

namespace ordercast {
namespace {

constexpr std::string_view index_table = "webhook_attempt_periods_by_block";
constexpr Position indexed_block = 1'024;

struct Stretch {
  Position first = INT64_MAX;
  Position last = 0;
  Time from = Time::max();
  Time until = Time::min();
};

std::map<Time, Time> without_overlaps(const std::set<std::pair<Time, Time>>& periods) {
  std::map<Time, Time> joined;
  for (const auto& [from, to] : periods) {
    Time& end =
        !joined.empty() && joined.rbegin()->second >= from ? joined.rbegin()->second : joined[from];
    end = std::max(end, to);
  }
  return joined;
}

}  // namespace

void declare_attempt_index(tables::WideTables& tables, Database& database) {
  using enum tables::ValueType;
  tables.declare_built_in(database, {.name = std::string(index_table),
                                     .columns = {{"endpoint_id", uuid},
                                                 {"block", bigint},
                                                 {"first_sequence", bigint},
                                                 {"first_time", timestamp},
                                                 {"last_sequence", bigint},
                                                 {"last_time", timestamp}},
                                     .partition_key = {"endpoint_id", "block"},
                                     .clustering = {{"first_sequence"}, {"first_time"}},
                                     .ttl = limits::attempt_retention});
}

void index_attempts(tables::WideTables& tables, Database& database,
                    const std::vector<Attempt>& attempts) {
  std::map<std::pair<std::string_view, Position>, Stretch> stretches;
  for (const Attempt& attempt : attempts) {
    Stretch& stretch = stretches[{attempt.endpoint_id, attempt.position / indexed_block}];
    stretch = {std::min(stretch.first, attempt.position), std::max(stretch.last, attempt.position),
               std::min(stretch.from, attempt.time), std::max(stretch.until, attempt.time)};
  }
  const tables::Table table = tables::table_named(database, index_table);
  const tables::Stamp stamp = stamp_for(table.schema, attempts.back().time, tables.now());
  std::vector<tables::StoredRow> rows;
  rows.reserve(stretches.size());
  for (const auto& [key, stretch] : stretches) {
    rows.push_back(upsert_of(table.schema, stamp,
                             {{"endpoint_id", std::string(key.first)},
                              {"block", key.second},
                              {"first_sequence", stretch.first},
                              {"first_time", stretch.from},
                              {"last_sequence", stretch.last},
                              {"last_time", stretch.until}}));
  }
  tables.write(database, table, std::move(rows));
}

std::map<Time, Time> periods_of_attempts(tables::WideTables& tables, Database& database,
                                         const std::string& endpoint_id,
                                         const std::set<Position>& positions) {
  const tables::Table table = tables::table_named(database, index_table);
  std::set<Position> blocks;
  for (const Position position : positions) blocks.insert(position / indexed_block);
  std::set<std::pair<Time, Time>> periods;
  for (const Position block : blocks) {
    const tables::Query query{.key = {{"endpoint_id", endpoint_id}, {"block", block}},
                              .to = *positions.rbegin() + 1,
                              .limit = limits::page_items};
    each_row(tables, database, table, query, [&](const tables::FoundRow& row) {
      const auto value = [&](const char* name) { return row.value(table.schema, name); };
      const auto within = positions.lower_bound(std::get<Position>(value("first_sequence")));
      if (*within > std::get<Position>(value("last_sequence"))) return true;
      periods.emplace(std::get<Time>(value("first_time")),
                      std::get<Time>(value("last_time")) + std::chrono::milliseconds(1));
      return true;
    });
  }
  return without_overlaps(periods);
}

}  // namespace ordercast
