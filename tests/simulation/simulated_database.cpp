#include "tests/simulation/simulated_database.hpp"

#include <algorithm>

#include "persistence/forms/stored_forms.hpp"

namespace ordercast::test {
namespace {

class SimulatedSideStore final : public SideStore {
 public:
  SimulatedSideStore(SimulatedDatabase& database, Life life)
      : database_(database), life_(std::move(life)) {}

  std::vector<StoredState> load_states(Kind kind, const std::vector<std::string>& ids) override {
    reach();
    std::vector<StoredState> states;
    for (const std::string& id : ids) {
      const auto row = database_.aggregates.find({kind, id});
      if (row != database_.aggregates.end()) states.push_back(row->second.state);
    }
    return states;
  }

  std::vector<IdempotencyRecord> find_keys(const std::vector<std::string>& keys) override {
    reach();
    std::vector<IdempotencyRecord> records;
    for (const std::string& key : keys) {
      if (database_.keys.contains(key)) records.push_back(database_.keys.at(key));
    }
    return records;
  }

  // Short pages, so that requests and commits come between them.
  std::vector<std::string> list_keys(const std::string& after, std::size_t) override {
    reach();
    std::vector<std::string> page;
    for (auto row = database_.keys.upper_bound(after);
         row != database_.keys.end() && page.size() < 5; ++row) {
      page.push_back(row->first);
    }
    return page;
  }

  std::vector<AggregateRef> overdue(Time now, std::size_t) override {
    reach();
    std::vector<AggregateRef> due;
    for (const auto& [key, row] : database_.aggregates) {
      if (row.due_at && *row.due_at <= now) due.push_back({key.first, key.second});
    }
    return due;
  }

  void delete_expired_keys(Time now, std::size_t) override {
    std::erase_if(database_.keys, [&](const auto& key) { return key.second.expires_at <= now; });
  }

 private:
  void reach() {
    if (!*life_ || database_.fate.strikes("failed read", 100)) throw std::runtime_error("no read");
  }

  SimulatedDatabase& database_;
  Life life_;
};

class SimulatedJournal final : public JournalStore {
 public:
  SimulatedJournal(SimulatedDatabase& database, Life life)
      : database_(database),
        life_(std::move(life)),
        epoch_(database.locked_by = ++database.epoch) {}
  ~SimulatedJournal() override {
    if (database_.locked_by == epoch_) database_.locked_by = -1;
  }

  std::unique_ptr<SideStore> open_side_store() override {
    return std::make_unique<SimulatedSideStore>(database_, life_);
  }
  Position head() const override { return database_.head(); }
  Position checkpoint() const override { return database_.checkpoint; }

  SharedEvents events_after(Position after, std::size_t limit) override {
    const auto begin = database_.outbox.begin();
    return {begin + after, begin + std::min<Position>(head(), after + limit)};
  }

  std::set<HandledMark> marks_between(Position after, Position through) override {
    const std::set<HandledMark>& marks = database_.marks;
    if (!marks.empty()) database_.fate.note("recovery past a mark");
    return {marks.lower_bound({after + 1}), marks.lower_bound({through + 1})};
  }

  void commit(const Batch& batch) override {
    confirm_still_writer();
    if (database_.fate.strikes("failed commit", 25)) throw std::runtime_error("disk full");
    database_.commit(batch);
    if (database_.fate.strikes("unclear commit", 25)) throw std::runtime_error("no reply");
  }

  void confirm_still_writer() override {
    if (!*life_) throw std::runtime_error("crashed");
    if (database_.epoch == epoch_) return;
    database_.fate.note("fenced writer");
    throw std::runtime_error("fenced");
  }

 private:
  SimulatedDatabase& database_;
  Life life_;
  std::int64_t epoch_;
};

}  // namespace

std::unique_ptr<JournalStore> SimulatedDatabase::try_become_writer(const Life& life) {
  return locked_by == epoch ? nullptr : std::make_unique<SimulatedJournal>(*this, life);
}

std::int64_t SimulatedDatabase::version_of(Kind kind, const std::string& id) const {
  const auto row = aggregates.find({kind, id});
  return row == aggregates.end() ? 0 : row->second.state.version;
}

void SimulatedDatabase::commit(const Batch& batch) {
  std::map<std::pair<Kind, std::string>, std::int64_t> told;
  for (const SharedEvent& event : batch.events) {
    fate.require(event->position == head() + 1, "event {} follows {}", event->position, head());
    outbox.push_back(event);
    on_commit(*event);
    if (event->aggregate_version > 0)
      ++told[{*kind_named(event->aggregate_type), std::string(event->aggregate_id)}];
  }
  fate.require(told.size() == batch.aggregates.all().size(), "events came without their state");
  for (const auto& [aggregate, snapshot, is_new] : batch.aggregates.all()) {
    const auto& [kind, id] = aggregate;
    const std::int64_t stored = version_of(kind, id);
    fate.require(is_new == (stored == 0) && snapshot.version == stored + told[{kind, id}],
                 "{} went from version {} to {} with {} events", id, stored, snapshot.version,
                 told[{kind, id}]);
    aggregates[{kind, id}] = {{id, snapshot.version, encode_state(*snapshot.state)},
                              deadline_of(*snapshot.state)};
  }
  for (const auto& [record, is_new] : batch.keys.all()) {
    fate.require(keys.insert_or_assign(record.key, record).second == is_new,
                 "the key {} was claimed twice", record.key);
  }
  for (const HandledMark& mark : batch.marks) {
    fate.require(mark.position > checkpoint && marks.insert(mark).second,
                 "the reaction {} to event {} ran twice", mark.handler, mark.position);
  }
  for (const ParkedReaction& parked : batch.parked) {
    fate.require(false, "{} was parked: {}", parked.reaction.handler, parked.error);
  }
  checkpoint = batch.checkpoint;
  marks.erase(marks.begin(), marks.lower_bound({checkpoint + 1}));
}

}  // namespace ordercast::test
