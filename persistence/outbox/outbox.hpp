#pragma once

#include <string>
#include <vector>

#include "persistence/database/database.hpp"
#include "persistence/outbox/stored_event.hpp"

// Reading the outbox. Every list of events is oldest first.
namespace ordercast {

Position outbox_head(Database& database);
// The CloudEvents `source` of this installation.
std::string outbox_source(Database& database);

// Throws EventsRemoved if retention has passed `after`, and so does the next.
SharedEvents events_after(Database& database, Position after, std::size_t limit);

// Those of the positions that the outbox has.
SharedEvents events_at(Database& database, const std::vector<Position>& positions);

// Events of the given types in (after, through].
SharedEvents events_of_types(Database& database, const std::vector<std::string>& types,
                             Position after, Position through, std::size_t limit);

// The same for one ordering key, and for published types only.
SharedEvents events_of_key(Database& database, const std::string& ordering_key,
                           const std::vector<std::string>& types, Position after, Position through,
                           std::size_t limit);

// The last event before `time`, or the retention's horizon. Times rise with positions, so this is a
// binary search.
Position last_position_before(Database& database, Time time);

// For a subscriber's cursor. It starts at the oldest event, and is locked until the transaction
// ends.
void create_reader(Database& database, const std::string& name);
Position lock_reader(Database& database, const std::string& name);
void move_reader(Database& database, const std::string& name, Position position);
// For a transaction that only moves a cursor. A crash that loses it costs a second reading, and a
// flush would compete with the journal's.
void commit_without_flush(Database& database);

struct ReaderProgress {
  std::string name;
  Position position;
  std::int64_t lag;
};

// Every cursor on the outbox, the saga's checkpoint included.
std::vector<ReaderProgress> reader_progress(Database& database);

}  // namespace ordercast
