#include "persistence/tables/postgres/postgres_store.hpp"

#include <algorithm>

#include "persistence/tables/postgres/row_bytes.hpp"

namespace ordercast::tables {
namespace {

// False if the work met a segment that has been dropped.
bool found_its_segments(const std::function<void()>& work) {
  constexpr std::string_view undefined_table = "42P01";
  try {
    work();
    return true;
  } catch (const DatabaseError& error) {
    if (error.sqlstate != undefined_table) throw;
    return false;
  }
}

class PostgresStore : public TableStore {
 public:
  PostgresStore(Database& database, const Table& table, AnnouncedBuckets& announced, Time now)
      : database_(database),
        table_(table),
        announced_(announced),
        now_(now),
        directory_(database, table, announced, now) {}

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
    commit(changes, [&] {
      for (const auto& [slot, rows] : by_slot) segment(slot).merge(rows);
    });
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
      const std::vector<Cells> stored = target.fetch(pointers_to(changes));
      outcome = {.applied = true};
      for (std::size_t i = 0; i < changes.size(); ++i) {
        stamp_after(changes[i].cells, stored[i]);
        Cells live = live_cells(stored[i], now_);
        outcome.applied = outcome.applied && condition.holds_for(live);
        if (live.empty()) continue;
        outcome.current.push_back({partition, changes[i].clustering, std::move(live)});
      }
      if (!outcome.applied) return;
      outcome.current.clear();
      target.merge(pointers_to(changes));
    });
    return outcome;
  }

  std::vector<Time> buckets(const BucketRange& range, std::size_t limit) override {
    return directory_.buckets(range, limit);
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
      found_its_segments([&] {
        found = segment(slot).read({first, last}, slice, limit,
                                   limits::table_page_bytes / partitions.size());
      });
      std::ranges::move(found, std::back_inserter(runs));
      first = last;
    }
    return runs;
  }

  Reclaimed reclaim() override { return directory_.reclaim(); }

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
    if (!found_its_segments(measure)) measure();
    std::ranges::sort(total.widest, std::greater(), &WidePartition::bytes);
    total.widest.resize(std::min(total.widest.size(), limits::reported_partitions));
    return total;
  }

 private:
  Segment segment(int slot) { return {database_, table_, slot}; }

  void commit(const std::vector<StoredRow>& changes, const std::function<void()>& work) {
    directory_.announce(changes);
    if (found_its_segments([&] { database_.transaction(work); })) return;
    announced_.forget();
    directory_.announce(changes);
    database_.transaction(work);
  }

  Database& database_;
  const Table& table_;
  AnnouncedBuckets& announced_;
  Time now_;
  SegmentDirectory directory_;
};

}  // namespace

std::unique_ptr<TableStore> postgres_store(Database& database, const Table& table,
                                           AnnouncedBuckets& announced, Time now) {
  return std::make_unique<PostgresStore>(database, table, announced, now);
}

}  // namespace ordercast::tables
