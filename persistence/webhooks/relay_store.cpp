#include "persistence/webhooks/relay_store.hpp"

#include "persistence/notifications/messages.hpp"
#include "persistence/outbox/outbox.hpp"

namespace ordercast {
namespace {

class PostgresRelayStore final : public RelayStore {
 public:
  explicit PostgresRelayStore(const std::string& url) : database_(url) {}

  void start_over() override { database_ = Database(database_.url()); }

  std::string join_workers() override { return ordercast::join_workers(database_); }
  void leave_workers(const std::string& worker) override {
    ordercast::leave_workers(database_, worker);
  }
  std::optional<Holdings> renew_leases(const std::string& worker) override {
    return ordercast::renew_leases(database_, worker);
  }
  void give_back(const Lease& lease) override { ordercast::give_back(database_, lease); }
  bool save_progress(const Lease& lease, const Progress& progress) override {
    return ordercast::save_progress(database_, lease, progress);
  }
  std::optional<StoredEndpoint> find_endpoint(const std::string& id) override {
    return ordercast::find_endpoint(database_, id);
  }

  bool has_failures(const std::string& endpoint_id) override {
    return ordercast::has_failures(database_, endpoint_id);
  }
  std::vector<std::string> held_keys_among(const std::string& endpoint_id,
                                           const std::vector<std::string>& keys) override {
    return ordercast::held_keys_among(database_, endpoint_id, keys);
  }
  std::vector<std::pair<std::string, Failure>> soonest_failures(const std::string& endpoint_id,
                                                                Position read_position,
                                                                std::size_t limit) override {
    return ordercast::soonest_failures(database_, endpoint_id, read_position, limit);
  }

  SharedEvents events_of_types(const std::vector<std::string>& types, Position after,
                               Position through, std::size_t limit) override {
    return ordercast::events_of_types(database_, types, after, through, limit);
  }
  SharedEvents events_of_key(const std::string& key, const std::vector<std::string>& types,
                             Position after, Position through, std::size_t limit) override {
    return ordercast::events_of_key(database_, key, types, after, through, limit);
  }
  SharedEvents with_messages(SharedEvents events) override {
    return ordercast::with_messages(database_, std::move(events));
  }

 private:
  Database database_;
};

}  // namespace

RelayStorage open_relay_storage(tables::WideTables& tables, const std::string& database_url) {
  const auto database = std::make_shared<Database>(database_url);
  declare_attempt_log(tables, *database);
  return {std::make_unique<PostgresRelayStore>(database_url),
          [&tables, database](const std::vector<Attempt>& attempts) {
            database->forget_if_closed();
            log_attempts(tables, *database, attempts);
          }};
}

}  // namespace ordercast
