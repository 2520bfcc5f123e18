#pragma once

#include <span>

#include "persistence/tables/json/feed_mapping.hpp"
#include "persistence/tables/wide_tables.hpp"

// Facts into tables.
namespace ordercast::tables {

// Writes the rows of the events that follow the cursor, and then moves the cursor past them; a
// crash in between repeats writes that change nothing. An event that does not fit the table is
// counted and skipped, so that it cannot stop the feed. Returns the last position that it took.
Position feed_events(WideTables& tables, Database& database, const FeedCursor& cursor,
                     std::span<const SharedEvent> events);

struct FedTable {
  std::string name;
  std::size_t rows = 0;
};

// Writes records of one type to every table that it feeds; there may be none. A record that does
// not fit one of them throws InvalidInput, with its index, before anything is written.
std::vector<FedTable> feed_records(WideTables& tables, Database& database, std::string_view type,
                                   const std::vector<Fact>& records, Consistency consistency);

}  // namespace ordercast::tables
