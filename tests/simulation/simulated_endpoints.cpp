#include "tests/simulation/simulated_endpoints.hpp"

#include <algorithm>

namespace ordercast::test {
namespace {

class SimulatedRelayStore final : public RelayStore {
 public:
  SimulatedRelayStore(SimulatedEndpoints& tables, Life life)
      : tables_(tables), life_(std::move(life)) {}
  ~SimulatedRelayStore() override { tables_.bury(worker_); }

  void start_over() override { tables_.bury(worker_); }

  std::string join_workers() override {
    reach();
    return *tables_.workers.insert(worker_ = std::to_string(++tables_.workers_ever)).first;
  }
  void leave_workers(const std::string& worker) override { tables_.bury(worker); }

  std::optional<Holdings> renew_leases(const std::string& worker) override {
    reach();
    if (!tables_.workers.contains(worker)) return std::nullopt;
    Holdings holdings{.fair_share = (tables_.rows.size() - 1) / tables_.workers.size() + 1};
    const auto holds = [&](const auto& entry) { return entry.second.holder == worker; };
    for (auto& [id, row] : tables_.rows) {
      if (row.holder.empty() &&
          std::cmp_less(std::ranges::count_if(tables_.rows, holds), holdings.fair_share)) {
        row.holder = worker;
        ++row.epoch;
      }
      if (row.holder == worker) holdings.leases.push_back({id, row.epoch, row.stored.version});
    }
    return holdings;
  }

  void give_back(const Lease& lease) override {
    SimulatedEndpoints::Row& row = reach(lease.endpoint_id);
    if (row.epoch == lease.epoch) row.holder.clear();
  }

  bool save_progress(const Lease& lease, const Progress& progress) override {
    SimulatedEndpoints::Row& row = reach(lease.endpoint_id);
    if (row.epoch != lease.epoch) return false;
    row.stored.position = progress.cursor;
    for (const auto& [key, failure] : progress.failures) {
      failure ? void(row.failures[key] = *failure) : void(row.failures.erase(key));
    }
    reach();
    return true;
  }

  std::optional<StoredEndpoint> find_endpoint(const std::string& id) override {
    return reach(id).stored;
  }
  bool has_failures(const std::string& endpoint_id) override {
    return !reach(endpoint_id).failures.empty();
  }

  std::vector<std::string> held_keys_among(const std::string& endpoint_id,
                                           const std::vector<std::string>& keys) override {
    const SimulatedEndpoints::Row& row = reach(endpoint_id);
    std::vector<std::string> held = keys;
    std::erase_if(held, [&](const std::string& key) { return !row.failures.contains(key); });
    return held;
  }

  std::vector<std::pair<std::string, Failure>> soonest_failures(const std::string& endpoint_id,
                                                                Position read_position,
                                                                std::size_t limit) override {
    std::vector<std::pair<std::string, Failure>> soonest;
    for (const auto& [key, failure] : reach(endpoint_id).failures) {
      if (failure.next_attempt_at && failure.position - 1 <= read_position) {
        soonest.emplace_back(key, failure);
      }
    }
    std::ranges::sort(soonest, {}, [](const auto& each) {
      return std::tie(each.second.next_attempt_at, each.first);
    });
    soonest.resize(std::min(soonest.size(), limit));
    return soonest;
  }

  SharedEvents events_of_types(const std::vector<std::string>& types, Position after,
                               Position through, std::size_t limit) override {
    return events_of_key("", types, after, through, limit);
  }

  // Any key, if it is empty.
  SharedEvents events_of_key(const std::string& key, const std::vector<std::string>& types,
                             Position after, Position through, std::size_t limit) override {
    reach();
    SharedEvents events;
    for (; after < through && events.size() < limit; ++after) {
      const SharedEvent& event = tables_.database.outbox.at(after);
      if ((key.empty() || event->ordering_key == key) &&
          std::ranges::contains(types, event->type)) {
        events.push_back(event);
      }
    }
    return events;
  }

  SharedEvents with_messages(SharedEvents events) override { return events; }

 private:
  void reach() {
    if (!*life_ || tables_.database.fate.strikes("failed relay statement", 200)) {
      throw std::runtime_error("no connection");
    }
  }
  SimulatedEndpoints::Row& reach(const std::string& endpoint_id) {
    reach();
    return tables_.rows.at(endpoint_id);
  }

  SimulatedEndpoints& tables_;
  Life life_;
  std::string worker_;
};

}  // namespace

void SimulatedEndpoints::add(const EndpointSettings& settings) {
  const std::string id = format_uuid(database.fate.uuid());
  rows[id].stored = {.endpoint = {id, settings}, .version = 1};
}

RelayStorage SimulatedEndpoints::connect(const Life& life) {
  return {std::make_unique<SimulatedRelayStore>(*this, life), [](const auto&) {}};
}

void SimulatedEndpoints::bury(std::string worker) {
  workers.erase(worker);
  for (auto& [id, row] : rows) {
    if (row.holder == worker) row.holder.clear();
  }
}

void SimulatedEndpoints::replay_dead_letters() {
  for (auto& [id, row] : rows) {
    for (auto& [key, failure] : row.failures) {
      if (failure.next_attempt_at) continue;
      database.fate.note("replayed dead letter");
      failure.attempts = 0;
      failure.next_attempt_at = database.fate.now;
    }
  }
}

}  // namespace ordercast::test
