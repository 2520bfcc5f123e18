#include "persistence/tables/cassandra/packed_writes.hpp"

#include <fmt/core.h>

#include "domain/tables/invalid_input.hpp"
#include "persistence/system/crypto.hpp"
#include "persistence/tables/cassandra/limits.hpp"
#include "persistence/tables/postgres/row_bytes.hpp"

namespace ordercast::tables {
namespace {

constexpr std::size_t write_id_bytes = 8;
constexpr std::size_t write_ids_bytes = write_id_bytes * limits::remembered_writes_of_a_row;

Cells newest_live(Cells cells, Time now) {
  cells = live_cells(std::move(cells), now);
  reconcile(cells, 1);
  return cells;
}

// The cells and tombstones that turn the readable copy of a row into that of `after`.
Cells copy_changes(const Cells& before, const Cells& after, Time now) {
  const auto address = [](const Cell& cell) { return std::tie(cell.column, cell.qualifier); };
  const Cells shown = newest_live(before, now);
  Cells changes = newest_live(after, now);
  Cells gone;
  std::ranges::set_difference(shown, changes, std::back_inserter(gone), {}, address, address);
  std::erase_if(changes, [&](const Cell& cell) {
    const auto same = std::ranges::lower_bound(shown, address(cell), {}, address);
    return same != shown.end() && *same == cell;
  });
  for (const Cell& cell : gone) changes.push_back({cell.column, cell.qualifier});
  std::ranges::sort(changes, {}, address);
  return changes;
}

// One lightweight transaction, on rows of one partition.
class Swap {
 public:
  Swap(const CassandraRows& rows, std::string id)
      : rows_(rows), table_(rows.table.definition()), id_(std::move(id)) {}

  bool is_full() const {
    return bytes_ >= limits::cassandra_batch_bytes ||
           request.statements.size() >= limits::cassandra_batch_statements;
  }

  void add(StoredRow change, const HeldRow& held) {
    merge_into(change.cells, held.row.cells, table_.versions);
    purge(change.cells, table_.grace, rows_.now);
    if (change.cells == held.row.cells) return;
    require_room(rows_.table.schema, change, held.row.cells);
    add_packed(change, held);

    const Cells changes = copy_changes(held.row.cells, change.cells, rows_.now);
    std::map<std::int32_t, std::vector<const Cell*>> by_ttl;
    for (const Cell& cell : changes) by_ttl[ttl_until(cell.expires, rows_.now)].push_back(&cell);
    for (const auto& [ttl, cells] : by_ttl) {
      WireWriter values;
      values.number(ttl);
      put_cells(values, rows_.table.schema, cells, UpdateForm::full);
      put_key(values, rows_.table.schema, change);
      add_statement(update_, std::move(values));
    }
  }

  CqlRequest request{.kind = CqlRequest::Kind::lightweight_transaction};

 private:
  void add_packed(const StoredRow& merged, const HeldRow& held) {
    Time needed_until = rows_.now;
    for (const Cell& cell : merged.cells) {
      needed_until = std::max(needed_until, purge_time(cell, table_.grace));
    }
    std::string packed;
    append_cells(packed, merged.cells);
    WireWriter values;
    values.number(ttl_until(needed_until, rows_.now));
    values.value(packed);
    values.value((id_ + held.writes).substr(0, write_ids_bytes));
    put_key(values, rows_.table.schema, merged);
    held.writes.empty() ? values.null() : values.value(held.writes);
    add_statement(swap_, std::move(values));
  }

  void add_statement(const bridge::Prepared* statement, WireWriter values) {
    bytes_ += values.bytes.size();
    request.statements.push_back({statement, std::move(values.bytes)});
  }

  const CassandraRows& rows_;
  const TableDefinition& table_;
  std::string id_;
  const bridge::Prepared* swap_ = rows_.prepared(rows_.cql.swap_packed());
  const bridge::Prepared* update_ = rows_.prepared(rows_.cql.update(UpdateForm::full));
  std::size_t bytes_ = 0;
};

bool was_applied(const CqlAnswer& answer) {
  return !answer.is_in_doubt && WireReader(answer.values).value() == "\1";
}

bool has_write(const HeldRow& held, std::string_view id) {
  return held.writes.contains(id);
}

// Whether every write since the row was `earlier` is still listed.
bool lists_all_since(const HeldRow& held, const HeldRow& earlier) {
  return held.writes.size() < write_ids_bytes ||
         (!earlier.writes.empty() && has_write(held, earlier.writes.substr(0, write_id_bytes)));
}

[[noreturn]] void refuse_as_contended() {
  throw StoreUnavailable("Other writes kept changing the same rows in Cassandra; try again");
}

}  // namespace

// Merging twice changes nothing, so a transaction in doubt is simply made again.
void write_packed(const CassandraRows& rows, std::span<const StoredRow> changes) {
  const std::string id = random_bytes(write_id_bytes);
  std::vector<PartitionRows> open = by_partition(changes);
  for (int round = 0; !open.empty(); ++round) {
    if (round == limits::compare_and_set_rounds) refuse_as_contended();
    const auto held =
        rows.fetch(open, round == 0 ? CqlRequest::Kind::repeatable : CqlRequest::Kind::serial_read);
    std::vector<CqlRequest> requests;
    // For each request, the rows that are left if it fails and if it applies.
    std::vector<std::pair<PartitionRows, PartitionRows>> left;
    for (std::size_t i = 0; i < open.size(); ++i) {
      Swap swap(rows, id);
      std::size_t taken = 0;
      for (; taken < open[i].size() && !swap.is_full(); ++taken) {
        swap.add(open[i][taken], held[i][taken]);
      }
      if (swap.request.statements.empty()) continue;
      requests.push_back(std::move(swap.request));
      left.emplace_back(open[i], open[i].subspan(taken));
    }
    const std::vector<CqlAnswer> answers = rows.session.run(requests, rows.consistency);
    open.clear();
    for (std::size_t i = 0; i < answers.size(); ++i) {
      const PartitionRows rest = was_applied(answers[i]) ? left[i].second : left[i].first;
      if (!rest.empty()) open.push_back(rest);
    }
  }
}

// A row lists the ids of its last writes, which tells whether a transaction in doubt was applied.
ConditionalOutcome write_packed_if(const CassandraRows& rows, PartitionRows changes,
                                   const Condition& condition) {
  const std::string id = random_bytes(write_id_bytes);
  std::optional<std::vector<HeldRow>> before_doubt;
  for (int round = 0; round < limits::compare_and_set_rounds; ++round) {
    const std::vector<HeldRow> held = rows.fetch({changes}, CqlRequest::Kind::serial_read)[0];
    std::vector<Cells> stored;
    for (std::size_t i = 0; i < held.size(); ++i) {
      if (has_write(held[i], id)) return {.applied = true};
      if (before_doubt && !lists_all_since(held[i], (*before_doubt)[i])) {
        throw StoreUnavailable("A write timed out in Cassandra, and may have been applied");
      }
      stored.push_back(held[i].row.cells);
    }
    std::vector<StoredRow> stamped(changes.begin(), changes.end());
    ConditionalOutcome outcome = judge_and_stamp(stamped, stored, condition, rows.now);
    if (!outcome.applied) return outcome;

    Swap swap(rows, id);
    for (std::size_t i = 0; i < stamped.size(); ++i) {
      if (swap.is_full()) {
        throw InvalidInput("/rows", fmt::format("must together hold less than {} bytes",
                                                limits::cassandra_batch_bytes / 2));
      }
      swap.add(std::move(stamped[i]), held[i]);
    }
    if (swap.request.statements.empty()) return outcome;
    const CqlAnswer answer = rows.session.run({&swap.request, 1}, rows.consistency)[0];
    if (was_applied(answer)) return outcome;
    if (answer.is_in_doubt && !before_doubt) before_doubt = held;
  }
  refuse_as_contended();
}

}  // namespace ordercast::tables
