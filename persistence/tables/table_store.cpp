#include "persistence/tables/table_store.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "persistence/tables/json/row_json.hpp"

namespace ordercast::tables {

std::string key_text(const Schema& schema, const StoredRow& row) {
  return key_to_json(schema, key_values(schema.key(), row.partition.key + row.clustering)).dump();
}

RowTooLarge::RowTooLarge(const Schema& schema, const StoredRow& row)
    : std::runtime_error(fmt::format(
          "Row {} of table {} would grow past {} bytes; spread its cells over more rows",
          key_text(schema, row), schema.definition().name, limits::stored_row_bytes)),
      key(row.partition.key + row.clustering) {}

ConditionalOutcome judge_and_stamp(std::vector<StoredRow>& changes,
                                   const std::vector<Cells>& stored, const Condition& condition,
                                   Time now) {
  ConditionalOutcome outcome{.applied = true};
  for (std::size_t i = 0; i < changes.size(); ++i) {
    stamp_after(changes[i].cells, stored[i]);
    Cells live = live_cells(stored[i], now);
    outcome.applied = outcome.applied && condition.holds_for(live);
    if (live.empty()) continue;
    outcome.current.push_back({changes[i].partition, changes[i].clustering, std::move(live)});
  }
  if (outcome.applied) outcome.current.clear();
  return outcome;
}

void Footprint::keep_widest() {
  std::ranges::sort(widest, std::greater(), &WidePartition::bytes);
  widest.resize(std::min(widest.size(), limits::reported_partitions));
}

}  // namespace ordercast::tables
