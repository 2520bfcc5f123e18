#include "persistence/tables/cassandra/cassandra_store.hpp"

#include "persistence/tables/cassandra/packed_writes.hpp"
#include "persistence/tables/cassandra/plain_writes.hpp"
#include "persistence/tables/postgres/row_bytes.hpp"
#include "persistence/tables/postgres/segment_directory.hpp"

namespace ordercast::tables {
namespace {

class CassandraStore : public TableStore {
 public:
  CassandraStore(CassandraCluster& cluster, Database& database, const Table& table,
                 Consistency consistency, Time now)
      : cluster_(cluster),
        database_(database),
        table_(table),
        consistency_(consistency),
        now_(now),
        buckets_(database, table, cluster.memory, now) {}

  void prepare() override { cluster_.adapt(table_); }
  void drop() override { cluster_.drop(table_); }

  void write(std::vector<StoredRow> changes) override {
    if (changes.empty()) return;
    announce(changes);
    if (is_packed(table_.definition())) return write_packed(rows(), changes);
    write_plain(rows(), cluster_.sent_times, changes);
  }

  ConditionalOutcome write_if(std::vector<StoredRow> changes, const Condition& condition) override {
    announce(changes);
    return write_packed_if(rows(), changes, condition);
  }

  std::vector<Time> buckets(const BucketRange& range, std::size_t limit) override {
    return buckets_.list(range, limit);
  }

  std::vector<RowRun> read(const std::vector<Partition>& partitions, const Slice& slice,
                           std::size_t limit) override {
    return rows().read(partitions, slice, limit);
  }

  // Cassandra compacts by itself. What is left to do is in PostgreSQL: expired buckets, and the
  // rows that a move has copied.
  Reclaimed reclaim() override {
    if (buckets_.has_expired()) database_.transaction([&] { buckets_.forget_expired(); });
    SegmentDirectory(database_, table_, cluster_.memory, now_).drop_segments();
    return {};
  }

  Footprint footprint() override { return rows().sample(); }

 private:
  CassandraRows rows() { return cluster_.rows_of(table_, consistency_, now_); }

  void announce(std::vector<StoredRow>& changes) {
    coalesce(changes, table_.definition().versions);
    for (const StoredRow& change : changes) require_room(table_.schema, change, {});
    // Cassandra keeps the tombstones, so a bucket is listed only while it has live cells.
    buckets_.announce(changes, std::chrono::seconds(0), [](const BucketLifespans&) {});
  }

  CassandraCluster& cluster_;
  Database& database_;
  const Table& table_;
  Consistency consistency_;
  Time now_;
  BucketDirectory buckets_;
};

}  // namespace

std::unique_ptr<TableStore> cassandra_store(CassandraCluster& cluster, Database& database,
                                            const Table& table, Consistency consistency, Time now) {
  return std::make_unique<CassandraStore>(cluster, database, table, consistency, now);
}

}  // namespace ordercast::tables
