#include "persistence/tables/move/table_move.hpp"

#include <fmt/core.h>

#include "persistence/system/crypto.hpp"
#include "persistence/tables/move/row_copy.hpp"
#include "persistence/tables/postgres/row_bytes.hpp"
#include "persistence/tables/postgres/segment_directory.hpp"
#include "persistence/tables/postgres/write_gate.hpp"
#include "persistence/tables/wide_tables.hpp"

namespace ordercast::tables {
namespace {

using Phase = MoveProgress::Phase;

constexpr std::size_t rows_per_step = 1'000;

Table table_to_move(Database& database, std::string_view name) {
  const std::int64_t id = table_named(database, name).id;
  if (!database.run("SELECT pg_try_advisory_lock(hashtext('ordercast move'), $1::integer)", id)[0]
           .boolean(0)) {
    throw std::runtime_error("another command is moving this table");
  }
  return table_named(database, name);
}

void forget_move(Database& database, const Table& table) {
  database.run("DELETE FROM wide_moves WHERE table_id = $1", table.id);
  database.run("DELETE FROM wide_move_changes WHERE table_id = $1", table.id);
}

class TableMove {
 public:
  TableMove(Database& database, const CassandraSettings& settings, std::string_view name,
            std::function<void(const MoveProgress&)> report, Clock clock)
      : database_(database),
        report_(std::move(report)),
        clock_(std::move(clock)),
        cluster_(settings, clock_()),
        table_(table_to_move(database, name)) {}

  void run() {
    if (table_.definition().store == StoreKind::postgresql) {
      if (!table_.is_moving()) begin();
      resume();
      if (progress_.phase == Phase::copying) walk(copy_rows, Phase::verifying);
      if (progress_.phase == Phase::verifying) walk(verify_rows, Phase::catching_up);
      finish();
    }
    segments().drop_segments();
    report_({Phase::done, progress_.total_rows, progress_.total_rows, table_.cassandra_table});
  }

 private:
  SegmentDirectory segments() { return {database_, table_, cluster_.memory, clock_()}; }

  // Follows new columns.
  void look_up() {
    std::optional<Table> found = find_table(database_, table_.name());
    if (!found || found->id != table_.id) {
      throw std::runtime_error("the table was deleted or rebuilt during the move");
    }
    table_ = std::move(*found);
  }

  void begin() {
    database_.transaction([&] {
      catalogue::lock(database_);
      look_up();
      cluster_.create(database_, table_);
      database_.run("INSERT INTO wide_moves (table_id) VALUES ($1)", table_.id);
    });
  }

  void resume() {
    // A write that began before the move has not noted its rows, so the copy must see it.
    with_gate_shut(database_, table_, [] {});
    const Row saved = database_
                          .run(R"sql(
      SELECT phase, slot, encode(past_key, 'hex'), rows, total_rows
      FROM wide_moves WHERE table_id = $1
    )sql",
                               table_.id)
                          .at(0);
    progress_ = {static_cast<Phase>(saved.integer(0)), saved.integer(3), saved.integer(4),
                 table_.cassandra_table};
    slot_ = static_cast<int>(saved.integer(1));
    past_key_ = from_hex(saved.text(2)).value();
    if (progress_.phase != Phase::copying) return;
    progress_.total_rows = WideTables(clock_).store_of(database_, table_)->footprint().rows;
  }

  void save() {
    progress_.total_rows = std::max(progress_.total_rows, progress_.rows);
    database_.run(R"sql(
      UPDATE wide_moves SET phase = $2, slot = $3, past_key = $4, rows = $5, total_rows = $6
      WHERE table_id = $1
    )sql",
                  table_.id, static_cast<int>(progress_.phase), slot_, to_bytea(past_key_),
                  progress_.rows, progress_.total_rows);
  }

  template <class Step>
  void walk(const Step& step, Phase next) {
    for (const int slot : segments().slots()) {
      if (slot < slot_) continue;
      if (std::exchange(slot_, slot) != slot) past_key_.clear();
      for (;;) {
        const std::vector<StoredRow> rows =
            Segment(database_, table_, slot).rows_after(past_key_, rows_per_step);
        if (rows.empty()) break;
        look_up();
        step(cluster_, database_, table_, rows, clock_());
        past_key_ = partition_bytes(rows.back().partition) + rows.back().clustering;
        progress_.rows += std::ssize(rows);
        save();
        report_(progress_);
      }
    }
    progress_ = {next, 0, progress_.rows, table_.cassandra_table};
    slot_ = 0;
    past_key_.clear();
    save();
  }

  // Copies and verifies some of the rows that were written during the move. True if there may be
  // more.
  bool catch_up() {
    const Rows noted = database_.run(R"sql(
      SELECT number, encode(partition, 'hex'), encode(clustering, 'hex')
      FROM wide_move_changes WHERE table_id = $1 ORDER BY number LIMIT $2
    )sql",
                                     table_.id, rows_per_step);
    SqlArray numbers;
    std::vector<StoredRow> rows;
    for (const Row& row : noted) {
      numbers.add(row.integer(0));
      rows.push_back(
          {partition_from(from_hex(row.text(1)).value()), from_hex(row.text(2)).value()});
    }
    coalesce(rows, 1);
    std::map<int, std::vector<const StoredRow*>> by_slot;
    for (const StoredRow& row : rows) {
      by_slot[segments().slot_of(row.partition.bucket)].push_back(&row);
    }
    for (const auto& [slot, keys] : by_slot) {
      std::vector<Cells> stored = Segment(database_, table_, slot).fetch(keys);
      for (std::size_t i = 0; i < keys.size(); ++i) {
        rows[keys[i] - rows.data()].cells = std::move(stored[i]);
      }
    }
    look_up();
    // A delete of what the copy lacks would pass the comparison, yet has to be remembered.
    copy_rows(cluster_, database_, table_, rows, clock_());
    verify_rows(cluster_, database_, table_, rows, clock_());
    database_.run(
        "DELETE FROM wide_move_changes WHERE table_id = $1 AND number = ANY ($2::bigint[])",
        table_.id, numbers);
    progress_.rows += std::ssize(noted);
    return noted.size() == rows_per_step;
  }

  void finish() {
    cluster_.adapt(table_);
    for (bool has_more = true; has_more; report_(progress_)) has_more = catch_up();
    with_gate_shut(database_, table_, [&] {
      for (bool has_more = true; has_more;) has_more = catch_up();
      database_.transaction([&] {
        catalogue::lock(database_);
        look_up();
        TableDefinition moved = table_.definition();
        moved.store = StoreKind::cassandra;
        table_ = catalogue::update(database_, table_, Schema(std::move(moved)));
        forget_move(database_, table_);
      });
    });
  }

  Database& database_;
  std::function<void(const MoveProgress&)> report_;
  Clock clock_;
  CassandraCluster cluster_;
  Table table_;
  MoveProgress progress_;
  // Where the walk has come to.
  int slot_ = 0;
  std::string past_key_;
};

}  // namespace

void move_to_cassandra(Database& database, const CassandraSettings& settings, std::string_view name,
                       const std::function<void(const MoveProgress&)>& report, const Clock& clock) {
  TableMove(database, settings, name, report, clock).run();
}

void cancel_move(Database& database, const CassandraSettings& settings, std::string_view name) {
  const Table table = table_to_move(database, name);
  if (!table.is_moving()) throw std::runtime_error("the table is not being moved");
  with_gate_shut(database, table, [&] {
    database.transaction([&] {
      Table staying = table;
      catalogue::set_cassandra_table(database, staying, "");
      forget_move(database, table);
    });
  });
  try {
    CassandraCluster(settings, system_time()).drop(table);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format("the move is cancelled, but {} is left to drop: {}",
                                         table.cassandra_table, error.what()));
  }
}

}  // namespace ordercast::tables
