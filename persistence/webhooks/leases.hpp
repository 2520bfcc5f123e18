#pragma once

#include <optional>
#include <string>
#include <vector>

#include "persistence/webhooks/failures.hpp"

// How the processes on one database share the endpoints. Each process is a worker, and each
// endpoint is leased to at most one worker at a time.
namespace ordercast {

struct Lease {
  std::string endpoint_id;
  std::int64_t epoch;
  std::int64_t endpoint_version;
};

// Returns the new worker's id. It lasts no longer than `database`'s connection.
std::string join_workers(Database& database);
void leave_workers(Database& database, const std::string& worker);

struct Holdings {
  std::vector<Lease> leases;
  // The worker should give back the leases past this many.
  std::size_t fair_share;
};

// Extends the worker's leases, frees those of dead workers, and claims free ones up to its share.
// None if this worker has itself been taken for dead.
std::optional<Holdings> renew_leases(Database& database, const std::string& worker);
void give_back(Database& database, const Lease& lease);

struct Progress {
  // Every event up to here is delivered, filtered out or held back by a failure.
  Position cursor = 0;
  FailureChanges failures;
  bool circuit_is_open = false;
  // The endpoint has answered 410.
  bool is_gone = false;
};

// False, with nothing saved, if the lease has passed on.
bool save_progress(Database& database, const Lease& lease, const Progress& progress);

}  // namespace ordercast
