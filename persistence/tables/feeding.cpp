#include "persistence/tables/feeding.hpp"

#include <fmt/core.h>

#include "domain/tables/invalid_input.hpp"
#include "persistence/system/log.hpp"

namespace ordercast::tables {
namespace {

void count_skip(Skips& skips, const StoredEvent& event, std::string_view why) {
  ++skips.events;
  skips.last = fmt::format("{} at position {}: {}", event.type, event.position, why);
}

struct EventRows {
  std::vector<StoredRow> rows;
  Position through = 0;
  Skips skips;
};

// Takes events until their rows are as many bytes as one write should be.
EventRows rows_of_events(const Schema& schema, std::span<const SharedEvent> events,
                         const std::map<std::string, std::string>& refused_keys, Time now) {
  const FeedMapping mapping(schema);
  EventRows made;
  made.rows.reserve(events.size());
  FlatJson payload;
  std::size_t bytes = 0;
  for (const SharedEvent& event : events) {
    if (bytes >= limits::fed_bytes_per_batch / 4) break;
    made.through = event->position;
    if (!mapping.takes(FactSource::event, event->type)) continue;
    const std::size_t before = made.rows.size();
    try {
      const JsonNode& data =
          within("data", [&]() -> const JsonNode& { return payload.read(event->payload); });
      mapping.add_rows({event->type, event->id, event->time, data, event.get()}, now, made.rows,
                       bytes);
    } catch (const InvalidInput& refusal) {
      count_skip(made.skips, *event, refusal.pointer + ' ' + refusal.what());
    }
    for (std::size_t i = before; i < made.rows.size() && !refused_keys.empty(); ++i) {
      const auto refused = refused_keys.find(made.rows[i].partition.key + made.rows[i].clustering);
      if (refused == refused_keys.end()) continue;
      count_skip(made.skips, *event, refused->second);
      made.rows.resize(before);
    }
  }
  return made;
}

EventRows write_events(WideTables& tables, Database& database, const Table& table,
                       std::span<const SharedEvent> events) {
  std::map<std::string, std::string> refused_keys;
  for (;;) {
    EventRows made = rows_of_events(table.schema, events, refused_keys, tables.now());
    try {
      tables.write_from_outbox(database, table, std::exchange(made.rows, {}));
      return made;
    } catch (const RowTooLarge& refusal) {
      refused_keys.emplace(refusal.key, refusal.what());
    }
  }
}

}  // namespace

Position feed_events(WideTables& tables, Database& database, const FeedCursor& cursor,
                     std::span<const SharedEvent> events) {
  if (events.empty()) return cursor.position;
  const EventRows written = write_events(tables, database, cursor.table, events);
  const Skips& skips = written.skips;
  advance_feed(database, cursor, written.through, skips);
  if (skips.last) {
    spdlog::warn("table {} skipped {} events, the last being {}", cursor.table.name(), skips.events,
                 *skips.last);
  }
  return written.through;
}

std::vector<FedTable> feed_records(WideTables& tables, Database& database, std::string_view type,
                                   const std::vector<Fact>& records, Consistency consistency) {
  const std::vector<Table> candidates = tables_fed_by_records(database);
  std::vector<std::pair<const Table*, std::vector<StoredRow>>> writes;
  const Time now = tables.now();
  std::size_t bytes = 0;
  for (const Table& table : candidates) {
    const FeedMapping mapping(table.schema);
    if (!mapping.takes(FactSource::record, type)) continue;
    std::vector<StoredRow>& rows = writes.emplace_back(&table, std::vector<StoredRow>()).second;
    for (std::size_t i = 0; i < records.size(); ++i) {
      within("records",
             [&] { within(i, [&] { mapping.add_rows(records[i], now, rows, bytes); }); });
    }
  }
  std::vector<FedTable> fed;
  for (auto& [table, rows] : writes) {
    fed.push_back({table->name(), rows.size()});
    tables.write(database, *table, std::move(rows), consistency);
  }
  return fed;
}

}  // namespace ordercast::tables
