#include <random>

#include "tests/persistence/tables/contract/plain_model.hpp"
#include "tests/persistence/tables/contract/store_contract.hpp"

namespace ordercast::tables::test {
namespace {

using ModelRows = std::vector<std::pair<PlainModel::Key, PlainModel::Contents>>;

// A write may be this late. Beyond the grace period a store may forget what it would lose to.
constexpr std::chrono::minutes latest_write = 20min;
constexpr std::chrono::minutes random_grace = 1h;

// Draws from few keys, times and values, so that writes collide and tie all the time.
class Chance {
 public:
  explicit Chance(unsigned seed) : random_(seed) {}

  int below(int end) { return static_cast<int>(random_() % end); }
  bool one_in(int count) { return below(count) == 0; }
  template <class Choice>
  Choice of(std::initializer_list<Choice> choices) {
    return choices.begin()[below(static_cast<int>(choices.size()))];
  }

  std::string device() { return of({"d"s, "dd"s}); }
  Time at() {
    return noon + of<std::chrono::milliseconds>({-40 * 24h, -9 * 24h, -12h - 1ms, -12h, 0h, 1h});
  }

  TableDefinition definition() {
    TableDefinition table = samples();
    table.bucket->width = static_cast<BucketWidth>(below(4));
    if (one_in(4)) table.bucket.reset();
    for (Clustering& column : table.clustering) column.order = static_cast<Order>(below(2));
    table.shards = of({1, 3});
    table.versions = of({1, 1, 3});
    table.ttl = of({0h, 2h, 2h});
    table.grace = random_grace;
    return table;
  }

  ColumnValues cells() {
    const ColumnValues choices{{"count", below(5) - 2},
                               {"note", of({""s, "a"s, "é"s})},
                               {"metric.a", of({-1.0, 0.5, 2.0})},
                               {"metric.b", of({-1.0, 0.5, 2.0})}};
    ColumnValues chosen;
    for (const auto& [cell, value] : choices) {
      if (one_in(2)) chosen.emplace_back(cell, one_in(5) ? Value() : value);
    }
    if (one_in(15)) chosen.emplace_back("metric", Null());
    return chosen;
  }

  StoredRow change(const Schema& schema, PlainModel& model, Time now) {
    const PlainModel::Key key{device(), at(), below(3) - 1};
    ColumnValues values{{"device", key.device}, {"at", key.at}, {"id", key.id}};
    const Time written = now - below(3) * latest_write / 2;
    const std::chrono::seconds ttl =
        one_in(8) ? of<std::chrono::seconds>({0s, 15min, 3h}) : schema.definition().ttl;
    const Stamp stamp = stamp_for(schema, written, now, ttl);
    if (one_in(8)) {
      model.record(key, {"", Null(), written});
      return delete_of(schema, stamp, values);
    }
    const auto expires = ttl == 0s ? std::nullopt : std::optional(written + ttl);
    const ColumnValues chosen = cells();
    if (chosen.empty()) model.record(key, {"", true, written, expires});
    for (const auto& [cell, value] : chosen) {
      model.record(key, {cell, value, written, expires});
      if (value != Value()) model.record(key, {"", true, written, expires});
      values.emplace_back(cell, value);
    }
    return upsert_of(schema, stamp, values);
  }

  Query query() {
    return {.key = {{"device", device()}},
            .from = one_in(3) ? at() : Value(),
            .to = one_in(3) ? at() : Value(),
            .reverse = one_in(2),
            .versions = limits::cell_versions,
            .limit = of<std::size_t>({1, 4, 100})};
  }

 private:
  std::mt19937 random_;
};

ModelRows answer_of(const PlainModel& model, const TableDefinition& table, const Query& query,
                    Time now) {
  ModelRows rows = model.rows(now);
  std::erase_if(rows, [&](const auto& row) {
    const Value at = row.first.at;
    return Value(row.first.device) != query.key[0].second || at < query.from ||
           (query.to != Value() && at >= query.to);
  });
  std::ranges::sort(rows, {}, [&](const auto& row) {
    const auto sign = [&](int i) { return table.clustering[i].order == Order::ascending ? 1 : -1; };
    return std::pair(row.first.at.time_since_epoch() * sign(0), row.first.id * sign(1));
  });
  if (query.reverse) std::ranges::reverse(rows);
  return rows;
}

ModelRows in_model_form(const Schema& schema, const std::vector<FoundRow>& found) {
  ModelRows rows;
  for (const FoundRow& row : found) {
    PlainModel::Contents contents;
    for (const Field& field : row.fields) {
      const std::string qualifier = field.qualifier.empty() ? "" : "." + field.qualifier;
      contents[schema.column(field.column).name + qualifier].push_back(field.value);
    }
    rows.push_back({{std::get<std::string>(row.key[0]), std::get<Time>(row.key[1]),
                     std::get<std::int64_t>(row.key[2])},
                    contents});
  }
  return rows;
}

std::int64_t count_sum(const ModelRows& rows) {
  std::int64_t sum = 0;
  for (const auto& [key, contents] : rows) {
    if (contents.contains("count")) sum += std::get<std::int64_t>(contents.at("count")[0]);
  }
  return sum;
}

std::int64_t count_sum(const Schema& schema, const TotalsPage& page) {
  std::int64_t sum = 0;
  for (const BucketTotals& bucket : page.buckets) {
    const auto total = bucket.columns.find({schema.column_named("count"), ""});
    if (total != bucket.columns.end()) sum += static_cast<std::int64_t>(total->second.whole_sum);
  }
  return sum;
}

TEST_P(StoreContract, RandomOperationsReadTheSameAsAPlainModel) {
  std::size_t rows_compared = 0;
  for (unsigned seed = 1; seed <= 16; ++seed) {
    Chance chance(seed);
    TableDefinition definition = chance.definition();
    definition.name += std::to_string(seed);
    declare(definition);
    PlainModel model(definition.versions);
    std::vector<StoredRow> batch;
    for (int step = 0; step < 60; ++step) {
      SCOPED_TRACE("seed " + std::to_string(seed) + ", step " + std::to_string(step));
      // The last batch comes again, now and then mixed into the next.
      if (chance.one_in(4)) write(batch);
      if (!chance.one_in(4)) batch.clear();
      for (int i = chance.below(12); i > 0; --i)
        batch.push_back(chance.change(schema(), model, now));
      write(batch);
      if (chance.one_in(3)) now += chance.of<std::chrono::minutes>({10min, 10min, 30min, 4h});
      if (chance.one_in(3)) reclaim_all();
      std::erase_if(
          batch, [&](const StoredRow& row) { return row.cells[0].written + random_grace <= now; });

      Query query = chance.query();
      const ModelRows expected = answer_of(model, definition, query, now);
      ASSERT_EQ(in_model_form(schema(), all_pages(query)), expected);
      rows_compared += expected.size();
      query.limit = limits::page_items;
      ASSERT_EQ(count_sum(schema(), read_totals(*store(), schema(), query, {}, now)),
                count_sum(expected));
    }
  }
  EXPECT_GT(rows_compared, 3'000);
}

}  // namespace
}  // namespace ordercast::tables::test
