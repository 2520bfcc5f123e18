#include "web/spreadsheets/import_plan.hpp"

#include <algorithm>
#include <set>

#include <boost/algorithm/string.hpp>
#include <fmt/core.h>

#include "persistence/journal/aggregate_tables.hpp"

namespace ordercast {
namespace {

using StoredItems = std::unordered_map<std::string, Snapshot>;

std::set<std::string> spellings_of(const Sku& sku) {
  const std::locale& ascii = std::locale::classic();
  return {sku.text(), boost::to_upper_copy(sku.text(), ascii),
          boost::to_lower_copy(sku.text(), ascii)};
}

StoredItems load_items(Database& database, std::span<const StockRow> rows) {
  std::set<std::string> skus;
  for (const StockRow& row : rows) skus.merge(spellings_of(row.count.sku));
  StoredItems items;
  for (const StoredState& stored :
       load_states(database, kind_of<InventoryItem>, {skus.begin(), skus.end()})) {
    items[stored.id] = stored.decode(kind_of<InventoryItem>);
  }
  return items;
}

// A name that is probably a known one mistyped would count the same units twice.
std::optional<std::string> known_look_alike(const CountStock& count, const InventoryItem* item,
                                            const StoredItems& stored) {
  if (item == nullptr) {
    for (const std::string& spelling : spellings_of(count.sku)) {
      if (stored.contains(spelling)) return "the SKU `" + spelling + '`';
    }
    return std::nullopt;
  }
  const auto stem = [](const Location& location) {
    return boost::trim_right_copy_if(location.text(), boost::is_any_of(".,"));
  };
  for (const StockLevel& level : item->locations) {
    if (boost::iequals(stem(level.location), stem(count.location), std::locale::classic())) {
      return "the location `" + level.location.text() + '`';
    }
  }
  return std::nullopt;
}

const StockLevel* level_counted(const InventoryItem* item, const CountStock& count) {
  if (item == nullptr) return nullptr;
  const auto level = std::ranges::find(item->locations, count.location, &StockLevel::location);
  return level == item->locations.end() ? nullptr : &*level;
}

void plan_rows(Database& database, std::span<const StockRow> rows, ImportPlan& plan,
               RowErrors& errors) {
  const StoredItems stored = load_items(database, rows);
  StoredItems items = stored;
  for (const auto& [number, count] : rows) {
    Snapshot& snapshot = items[count.sku.text()];
    const auto* item = snapshot.as<InventoryItem>();
    if (const StockLevel* level = level_counted(item, count)) {
      if (level->on_hand == count.on_hand) continue;
    } else if (const auto known = known_look_alike(count, item, stored)) {
      errors.add(
          number,
          fmt::format("looks like {}; spell it so, or create it with an adjustment first", *known));
    } else if (item == nullptr) {
      ++plan.new_skus;
    } else if (stored.contains(count.sku.text())) {
      ++plan.new_locations;
    }
    auto [decision, after] = execute(snapshot, count, Time());
    if (decision.refusal) errors.add(number, problem_for(*decision.refusal).detail);
    snapshot = std::move(after);
    plan.counts.push_back(count);
    plan.counts.back().reason = Note("stock file");
  }
}

}  // namespace

ImportPlan plan_import(Database& database, std::span<const StockRow> rows) {
  ImportPlan plan;
  RowErrors errors;
  while (!rows.empty()) {
    // All rows of one SKU stay together.
    std::size_t size = std::min(rows.size(), limits::page_items);
    while (size < rows.size() && rows[size].count.sku == rows[size - 1].count.sku) ++size;
    plan_rows(database, rows.first(size), plan, errors);
    rows = rows.subspan(size);
  }
  errors.throw_if_any();
  return plan;
}

}  // namespace ordercast
