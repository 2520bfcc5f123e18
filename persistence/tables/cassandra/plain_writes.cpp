#include "persistence/tables/cassandra/plain_writes.hpp"

#include <boost/container/flat_map.hpp>
#include <boost/container/small_vector.hpp>

#include "persistence/tables/cassandra/limits.hpp"

namespace ordercast::tables {
namespace {

// Of two expiring cells with one write time, Cassandra keeps the one whose TTL ends later by its
// coordinator's clock, which for equal expiries is chance. So such a tie is settled here: a cell
// that loses is not sent, and one that wins gets a TTL that outlasts the other's.
struct Ties {
  std::set<const Cell*> lost;
  std::map<const Cell*, std::int32_t> least_ttls;

  void settle(const Cell& cell, const HeldRow& held) {
    const auto address = [](const Cell& of) { return std::tie(of.column, of.qualifier); };
    const auto rival = std::ranges::lower_bound(held.row.cells, address(cell), {}, address);
    if (rival == held.row.cells.end() || !rival->is_version_of(cell) ||
        rival->written != cell.written || *rival == cell || rival->expires == never) {
      return;
    }
    if (std::tie(cell.expires, cell.value) < std::tie(rival->expires, rival->value)) {
      lost.insert(&cell);
    } else {
      constexpr std::int32_t margin_seconds = 2;
      least_ttls[&cell] = held.ttls[rival - held.row.cells.begin()] + margin_seconds;
    }
  }
};

Ties ties_of(const CassandraRows& rows, SentTimes& sent, std::span<const StoredRow> changes) {
  // Neighbours in one partition share a read.
  std::vector<PartitionRows> doubtful;
  for (const std::size_t place : sent.note(rows.table.id, changes)) {
    const StoredRow& change = changes[place];
    if (!doubtful.empty() && doubtful.back().size() < limits::first_page_rows &&
        &doubtful.back().back() + 1 == &change &&
        doubtful.back()[0].partition == change.partition) {
      doubtful.back() = {doubtful.back().data(), doubtful.back().size() + 1};
    } else {
      doubtful.emplace_back(&change, 1);
    }
  }
  Ties ties;
  const std::vector<std::vector<HeldRow>> held = rows.fetch(doubtful);
  for (std::size_t group = 0; group < held.size(); ++group) {
    for (std::size_t i = 0; i < held[group].size(); ++i) {
      for (const Cell& cell : doubtful[group][i].cells) {
        if (cell.value && cell.expires != never) ties.settle(cell, held[group][i]);
      }
    }
  }
  return ties;
}

// What the cells of one UPDATE share.
struct UpdateStamp {
  Time written;
  std::int32_t ttl = 0;
  bool states_expiries = false;

  auto operator<=>(const UpdateStamp&) const = default;
};

using UpdateCells = boost::container::small_vector<const Cell*, 16>;

class PlainWrite {
 public:
  PlainWrite(const CassandraRows& rows, Ties ties)
      : rows_(rows), schema_(rows.table.schema), ties_(std::move(ties)) {}

  void add(PartitionRows changes) {
    begin_batch();
    for (const StoredRow& change : changes) add_row(change);
  }

  void send() {
    std::erase_if(requests_, [](const CqlRequest& request) { return request.statements.empty(); });
    rows_.session.run(requests_, rows_.consistency);
  }

 private:
  void begin_batch() {
    requests_.emplace_back();
    batch_bytes_ = 0;
  }

  void add_row(const StoredRow& change) {
    // Nearly always there is one.
    boost::container::small_flat_map<UpdateStamp, UpdateCells, 1> updates;
    for (const Cell& cell : change.cells) {
      if (cell.column == whole_row ||
          (cell.column >= 0 && cell.qualifier.empty() && schema_.column(cell.column).is_family)) {
        add_delete(change, cell);
      } else if (!ties_.lost.contains(&cell)) {
        updates[stamp_of(cell)].push_back(&cell);
      }
    }
    for (const auto& [stamp, cells] : updates)
      add_update(change, stamp, {cells.data(), cells.size()});
  }

  void add_update(const StoredRow& change, const UpdateStamp& stamp,
                  std::span<const Cell* const> cells) {
    const bool is_lean = !stamp.states_expiries && std::ranges::all_of(cells, [](const Cell* cell) {
      return cell->value.has_value();
    });
    constexpr std::size_t usual_bytes = 256;
    WireWriter values;
    values.bytes.reserve(usual_bytes);
    values.number(stamp.ttl);
    values.number<std::int64_t>(stamp.written.time_since_epoch().count());
    put_cells(values, schema_, cells, is_lean ? UpdateForm::lean : UpdateForm::full);
    if (!is_lean) stamp.states_expiries ? put_expiries(values, schema_, cells) : values.unset();
    add_statement(is_lean ? lean_update_ : full_update_, std::move(values), change);
  }

  UpdateStamp stamp_of(const Cell& cell) const {
    if (!cell.value) return {cell.written};
    const std::int32_t ttl = ttl_until(cell.expires, rows_.now);
    const auto won = ties_.least_ttls.find(&cell);
    if (won != ties_.least_ttls.end()) return {cell.written, std::max(ttl, won->second), true};
    return {cell.written, ttl, !has_usual_expiry(rows_.table, cell)};
  }

  void add_delete(const StoredRow& change, const Cell& tombstone) {
    const int column = tombstone.column;
    const bridge::Prepared*& statement = deletes_[column];
    if (statement == nullptr) {
      statement = rows_.prepared(column == whole_row ? rows_.cql.delete_row()
                                                     : rows_.cql.delete_family(column));
    }
    WireWriter values;
    values.number<std::int64_t>(tombstone.written.time_since_epoch().count());
    add_statement(statement, std::move(values), change);
  }

  void add_statement(const bridge::Prepared* statement, WireWriter values, const StoredRow& row) {
    if (batch_bytes_ >= limits::cassandra_batch_bytes ||
        requests_.back().statements.size() >= limits::cassandra_batch_statements) {
      begin_batch();
    }
    put_key(values, schema_, row);
    batch_bytes_ += values.bytes.size();
    requests_.back().statements.push_back({statement, std::move(values.bytes)});
  }

  const CassandraRows& rows_;
  const Schema& schema_;
  Ties ties_;
  const bridge::Prepared* lean_update_ = rows_.prepared(rows_.cql.update(UpdateForm::lean));
  const bridge::Prepared* full_update_ = rows_.prepared(rows_.cql.update(UpdateForm::full));
  std::map<int, const bridge::Prepared*> deletes_;
  std::vector<CqlRequest> requests_;
  std::size_t batch_bytes_ = 0;
};

}  // namespace

void write_plain(const CassandraRows& rows, SentTimes& sent, std::span<const StoredRow> changes) {
  PlainWrite write(rows, ties_of(rows, sent, changes));
  for (const PartitionRows partition : by_partition(changes)) write.add(partition);
  write.send();
}

}  // namespace ordercast::tables
