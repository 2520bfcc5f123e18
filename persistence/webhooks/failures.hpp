#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "persistence/database/database.hpp"
#include "persistence/outbox/stored_event.hpp"

// The keys that an endpoint holds back.
namespace ordercast {

struct Failure {
  // The key's events are undelivered from here on.
  Position position = 0;
  // How often the event at `position` has failed.
  int attempts = 0;
  // None for a dead letter.
  std::optional<Time> next_attempt_at;
  std::string error;
  Time failed_at;
};

// By ordering key. No value means that the key is no longer held back.
using FailureChanges = std::map<std::string, std::optional<Failure>>;

void save_failures(Database& database, const std::string& endpoint_id,
                   const FailureChanges& changes);

std::optional<Failure> find_failure(Database& database, const std::string& endpoint_id,
                                    const std::string& key);

// Those of the keys that are held back.
std::vector<std::string> held_keys_among(Database& database, const std::string& endpoint_id,
                                         const std::vector<std::string>& keys);

// By the time of their next attempt, without the dead letters. A failure that lies further ahead
// than the event after `read_position` is left out, until the cursor has come back to it.
std::vector<std::pair<std::string, Failure>> soonest_failures(Database& database,
                                                              const std::string& endpoint_id,
                                                              Position read_position,
                                                              std::size_t limit);
bool has_failures(Database& database, const std::string& endpoint_id);

struct FailureCounts {
  std::int64_t retrying;
  std::int64_t dead_letters;
};
FailureCounts count_failures(Database& database, const std::string& endpoint_id);

struct DeadLetter {
  std::string event_id;
  std::string event_type;
  std::string ordering_key;
  Failure failure;
};

// Oldest first.
std::vector<DeadLetter> list_dead_letters(Database& database, const std::string& endpoint_id,
                                          Position after, std::size_t limit);

enum class Verdict { replay, discard };

// Lets the keys flow again, from their dead letters or from the events after them. Without an
// event id it takes all of the endpoint's. Returns how many there were.
std::int64_t release_dead_letters(Database& database, const std::string& endpoint_id,
                                  Verdict verdict, const std::optional<std::string>& event_id,
                                  Time now);

}  // namespace ordercast
