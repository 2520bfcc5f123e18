#pragma once

#include <functional>
#include <memory>

#include "persistence/webhooks/attempt_log.hpp"
#include "persistence/webhooks/endpoints.hpp"
#include "persistence/webhooks/leases.hpp"

namespace ordercast {

// All that the relay needs of the database, on one connection, so that a simulation can stand in
// for it. Each method is the function of its name in this folder, the outbox or the notifications.
class RelayStore {
 public:
  virtual ~RelayStore() = default;

  // Closes the connection, which frees its leases at once.
  virtual void start_over() = 0;

  virtual std::string join_workers() = 0;
  virtual void leave_workers(const std::string& worker) = 0;
  virtual std::optional<Holdings> renew_leases(const std::string& worker) = 0;
  virtual void give_back(const Lease& lease) = 0;
  virtual bool save_progress(const Lease& lease, const Progress& progress) = 0;
  virtual std::optional<StoredEndpoint> find_endpoint(const std::string& id) = 0;

  virtual bool has_failures(const std::string& endpoint_id) = 0;
  virtual std::vector<std::string> held_keys_among(const std::string& endpoint_id,
                                                   const std::vector<std::string>& keys) = 0;
  virtual std::vector<std::pair<std::string, Failure>> soonest_failures(
      const std::string& endpoint_id, Position read_position, std::size_t limit) = 0;

  virtual SharedEvents events_of_types(const std::vector<std::string>& types, Position after,
                                       Position through, std::size_t limit) = 0;
  virtual SharedEvents events_of_key(const std::string& key, const std::vector<std::string>& types,
                                     Position after, Position through, std::size_t limit) = 0;
  virtual SharedEvents with_messages(SharedEvents events) = 0;
};

struct RelayStorage {
  std::unique_ptr<RelayStore> store;
  // On a connection of its own.
  std::function<void(const std::vector<Attempt>&)> log_attempts;
};

// Also declares the tables of the attempt log.
RelayStorage open_relay_storage(tables::WideTables& tables, const std::string& database_url);

}  // namespace ordercast
