#include "persistence/tables/postgres/postgres_store.hpp"

#include <algorithm>

#include "persistence/tables/postgres/row_bytes.hpp"
#include "persistence/tables/postgres/write_gate.hpp"

namespace ordercast::tables {
namespace {

constexpr std::string_view unique_violation = "23505";
// The segment has been dropped.
constexpr std::string_view undefined_table = "42P01";

bool succeeds_unless(std::string_view sqlstate, const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const DatabaseError& error) {
    if (error.sqlstate != sqlstate) throw;
    return false;
  }
}

class PostgresStore : public TableStore {
 public:
  PostgresStore(Database& database, const Table& table, StoreMemory& memory, Time now)
      : database_(database),
        table_(table),
        memory_(memory),
        now_(now),
        directory_(database, table, memory, now) {}

  void prepare() override {
    if (directory_.is_ring() || !directory_.slots().empty()) return;
    directory_.keep_segment(0, {.first_due = due_second(never)});
  }

  void drop() override { directory_.drop_all(); }

  void write(std::vector<StoredRow> changes) override {
    if (changes.empty()) return;
    coalesce(changes, table_.definition().versions);
    std::map<int, std::vector<const StoredRow*>> by_slot;
    for (const StoredRow& change : changes) {
      by_slot[directory_.slot_of(change.partition.bucket)].push_back(&change);
    }
    bool were_all_new = true;
    if (memory_.expects_new_rows(table_.id)) {
      were_all_new = succeeds_unless(unique_violation, [&] {
        commit(changes, [&] {
          for (const auto& [slot, rows] : by_slot) segment(slot).insert(rows);
        });
      });
      memory_.note_write(table_.id, changes.size(), were_all_new);
      if (were_all_new) return;
    }
    commit(changes, [&] {
      for (const auto& [slot, rows] : by_slot) were_all_new &= segment(slot).merge(rows) == 0;
    });
    memory_.note_write(table_.id, changes.size(), were_all_new);
  }

  ConditionalOutcome write_if(std::vector<StoredRow> changes, const Condition& condition) override {
    coalesce(changes, table_.definition().versions);
    const Partition partition = changes.at(0).partition;
    ConditionalOutcome outcome;
    commit(changes, [&] {
      // A row that is absent cannot be locked, so its partition is.
      database_.run("SELECT pg_advisory_xact_lock(hashtextextended($1, $2))",
                    to_bytea(partition_bytes(partition)), table_.id);
      Segment target = segment(directory_.slot_of(partition.bucket));
      outcome = judge_and_stamp(changes, target.fetch(pointers_to(changes)), condition, now_);
      if (outcome.applied) target.merge(pointers_to(changes));
    });
    return outcome;
  }

  std::vector<Time> buckets(const BucketRange& range, std::size_t limit) override {
    return directory_.buckets().list(range, limit);
  }

  std::vector<RowRun> read(const std::vector<Partition>& partitions, const Slice& slice,
                           std::size_t limit) override {
    std::vector<RowRun> runs;
    for (auto first = partitions.begin(); first != partitions.end();) {
      const int slot = directory_.slot_of(first->bucket);
      const auto last = std::find_if(first, partitions.end(), [&](const Partition& partition) {
        return directory_.slot_of(partition.bucket) != slot;
      });
      std::vector<RowRun> found(last - first);
      const bool exists = succeeds_unless(undefined_table, [&] {
        found = segment(slot).read({first, last}, slice, limit,
                                   limits::table_page_bytes / partitions.size());
      });
      if (!exists) require_unmoved(database_, table_, {});
      std::ranges::move(found, std::back_inserter(runs));
      first = last;
    }
    return runs;
  }

  // A move has to see every delete.
  Reclaimed reclaim() override { return table_.is_moving() ? Reclaimed() : directory_.reclaim(); }

  Footprint footprint() override {
    Footprint total;
    const auto measure = [&] {
      const std::vector<int> slots = directory_.slots();
      double pages = 1;
      for (const int slot : slots) pages += static_cast<double>(segment(slot).pages());
      const double part = std::min(1.0, limits::sampled_pages / pages);
      total = {.is_estimate = part < 1};
      for (const int slot : slots) {
        Footprint one = segment(slot).sample(part);
        total.rows += one.rows;
        total.disk_bytes += one.disk_bytes;
        std::ranges::move(one.widest, std::back_inserter(total.widest));
      }
    };
    if (!succeeds_unless(undefined_table, measure)) measure();
    total.keep_widest();
    return total;
  }

 private:
  Segment segment(int slot) { return {database_, table_, slot}; }

  void commit(const std::vector<StoredRow>& changes, const std::function<void()>& work) {
    const auto attempt = [&] {
      directory_.announce(changes);
      database_.transaction([&] {
        pass_gate(database_, table_, changes);
        work();
      });
    };
    if (succeeds_unless(undefined_table, attempt)) return;
    memory_.forget_announcements();
    attempt();
  }

  Database& database_;
  const Table& table_;
  StoreMemory& memory_;
  Time now_;
  SegmentDirectory directory_;
};

}  // namespace

std::unique_ptr<TableStore> postgres_store(Database& database, const Table& table,
                                           StoreMemory& memory, Time now) {
  return std::make_unique<PostgresStore>(database, table, memory, now);
}

}  // namespace ordercast::tables
