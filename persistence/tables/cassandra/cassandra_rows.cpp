#include "persistence/tables/cassandra/cassandra_rows.hpp"

#include <cmath>

#include "persistence/tables/cassandra/limits.hpp"
#include "persistence/tables/cassandra/ranges.hpp"
#include "persistence/tables/postgres/row_bytes.hpp"

namespace ordercast::tables {
namespace {

// How far a walk over rows has come, and how many it may still take.
struct Allowance {
  std::size_t most_rows = 0;
  std::size_t most_bytes = 0;
  std::size_t rows = 0;
  std::size_t bytes = 0;

  bool is_spent() const { return rows >= most_rows || (rows > 0 && bytes >= most_bytes); }
  std::size_t next_page_rows() const {
    const std::size_t fitting =
        rows == 0 ? limits::first_page_rows : (most_bytes - bytes) * rows / (bytes + 1) + 1;
    return std::min({fitting, most_rows - rows, CqlRequest().page_rows});
  }
};

struct PartitionWalk {
  std::size_t index = 0;
  Allowance allowance;
  std::size_t range = 0;
  std::string paging_state;
};

// Cassandra refuses to look for a key that is empty or very long, which no row has.
bool could_have_rows(const Schema& schema, std::string_view key) {
  return key.size() <= limits::row_key_bytes &&
         !take_from_key(key, schema.partition_key()[0]).empty();
}

}  // namespace

std::vector<PartitionRows> by_partition(std::span<const StoredRow> rows) {
  std::vector<PartitionRows> groups;
  for (auto first = rows.begin(); first != rows.end();) {
    const auto last = std::find_if(first + 1, rows.end(), [&](const StoredRow& row) {
      return row.partition != first->partition;
    });
    groups.emplace_back(std::exchange(first, last), last);
  }
  return groups;
}

std::vector<RowRun> CassandraRows::read(const std::vector<Partition>& partitions,
                                        const Slice& slice, std::size_t limit) const {
  const std::vector<CqlRange> ranges = ranges_of(table.schema, slice);
  std::vector<const bridge::Prepared*> selects;
  selects.reserve(ranges.size());
  for (const CqlRange& range : ranges) {
    selects.push_back(prepared(cql.select_range(range.shape, slice.reverse)));
  }
  std::vector<RowRun> runs(partitions.size());
  std::vector<PartitionWalk> walks;
  for (std::size_t i = 0; i < partitions.size() && !ranges.empty(); ++i) {
    if (!could_have_rows(table.schema, partitions[i].key)) continue;
    walks.push_back({i, {limit, limits::table_page_bytes / partitions.size()}});
  }
  while (!walks.empty()) {
    std::vector<CqlRequest> requests;
    for (const PartitionWalk& walk : walks) {
      WireWriter values;
      put_partition(values, table.schema, partitions[walk.index]);
      requests.push_back(
          {.statements = {{selects[walk.range], values.bytes + ranges[walk.range].values}},
           .page_rows = walk.allowance.next_page_rows(),
           .paging_state = walk.paging_state});
    }
    std::vector<CqlAnswer> answers = session.run(requests, consistency);
    for (std::size_t i = 0; i < walks.size(); ++i) {
      PartitionWalk& walk = walks[i];
      RowRun& run = runs[walk.index];
      for (WireReader values(answers[i].values); !values.is_done(); ++walk.allowance.rows) {
        run.rows.push_back(take_row(values, table, partitions[walk.index], now).row);
      }
      walk.allowance.bytes += answers[i].values.size();
      walk.paging_state = std::move(answers[i].paging_state);
      if (walk.paging_state.empty()) ++walk.range;
      run.is_complete = walk.range == ranges.size();
    }
    std::erase_if(walks, [&](const PartitionWalk& walk) {
      return runs[walk.index].is_complete || walk.allowance.is_spent();
    });
  }
  return runs;
}

std::vector<std::vector<HeldRow>> CassandraRows::fetch(const std::vector<PartitionRows>& wanted,
                                                       CqlRequest::Kind kind) const {
  if (wanted.empty()) return {};
  const bridge::Prepared* select = prepared(cql.select_rows());
  std::vector<CqlRequest> requests;
  for (const PartitionRows rows : wanted) {
    WireWriter values;
    put_partition(values, table.schema, rows[0].partition);
    WireWriter tuples;
    for (const StoredRow& row : rows) {
      WireWriter tuple;
      put_clustering(tuple, table.schema, row);
      tuples.value(tuple.bytes);
    }
    if (!table.schema.clustering().empty()) values.collection(rows.size(), tuples);
    requests.push_back({{{select, std::move(values.bytes)}}, kind, rows.size() + 1});
  }
  const std::vector<CqlAnswer> answers = session.run(requests, consistency);
  std::vector<std::vector<HeldRow>> found;
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    std::vector<HeldRow>& rows = found.emplace_back(wanted[i].size());
    for (WireReader values(answers[i].values); !values.is_done();) {
      HeldRow held = take_row(values, table, wanted[i][0].partition, now);
      const auto place =
          std::ranges::lower_bound(wanted[i], held.row.clustering, {}, &StoredRow::clustering);
      rows.at(place - wanted[i].begin()) = std::move(held);
    }
  }
  return found;
}

// Partitions are spread evenly over the ring, so its first stretch is a fair sample.
Footprint CassandraRows::sample() const {
  CqlRequest request{.statements = {{prepared(cql.select_all())}}};
  Allowance allowance{limits::sampled_cassandra_rows, limits::sampled_cassandra_bytes};
  Footprint footprint;
  std::vector<WidePartition>& seen = footprint.widest;
  std::int64_t token = 0;
  do {
    request.page_rows = allowance.next_page_rows();
    const CqlAnswer page = session.run({&request, 1}, Consistency::local_one)[0];
    for (WireReader values(page.values); !values.is_done(); ++allowance.rows) {
      token = values.number<std::int64_t>().value();
      const Partition partition = take_partition(values, table.schema);
      if (seen.empty() || seen.back().partition != partition) seen.push_back({partition});
      const StoredRow row = take_row(values, table, partition, now).row;
      std::string packed = row.clustering;
      append_cells(packed, row.cells);
      ++seen.back().rows;
      seen.back().bytes += std::ssize(packed);
      footprint.disk_bytes += std::ssize(packed);
    }
    allowance.bytes += page.values.size();
    request.paging_state = page.paging_state;
  } while (!request.paging_state.empty() && !allowance.is_spent());

  footprint.is_estimate = !request.paging_state.empty();
  const double ring_part = std::max(1e-9, std::ldexp(static_cast<double>(token), -64) + 0.5);
  const double part = footprint.is_estimate ? ring_part : 1;
  footprint.rows = std::llround(static_cast<double>(allowance.rows) / part);
  footprint.disk_bytes = std::llround(static_cast<double>(footprint.disk_bytes) / part);
  footprint.keep_widest();
  return footprint;
}

}  // namespace ordercast::tables
