#include "domain/tables/condition.hpp"

#include "domain/tables/invalid_input.hpp"

namespace ordercast::tables {

Condition Condition::matching(const Schema& schema, ColumnValues values) {
  Condition condition;
  condition.wants_absence_ = false;
  for (auto& entry : values) {
    within(entry.first, [&] {
      const auto [name, qualifier] = split_qualifier(entry.first);
      const std::size_t column = schema.column_named(name);
      if (schema.place_in_key(column)) throw InvalidValue("must not be part of the key");
      if (schema.column(column).is_family == qualifier.empty()) {
        throw InvalidValue("must name a plain column, or a map and one qualifier after a dot");
      }
      Expectation expected{static_cast<int>(column), std::string(qualifier)};
      if (!std::holds_alternative<Null>(entry.second)) {
        expected.value = serialize(schema.column(column).type, std::move(entry.second));
      }
      condition.expectations_.push_back(std::move(expected));
    });
  }
  return condition;
}

bool Condition::holds_for(const Cells& live) const {
  if (wants_absence_ || live.empty()) return wants_absence_ && live.empty();
  const auto address = [](const auto& cell) { return std::tie(cell.column, cell.qualifier); };
  return std::ranges::all_of(expectations_, [&](const Expectation& expected) {
    const auto versions = std::ranges::equal_range(live, address(expected), {}, address);
    return versions.empty() ? !expected.value : versions.front().value == expected.value;
  });
}

void stamp_after(Cells& change, const Cells& stored) {
  if (stored.empty()) return;
  const Time newest = std::ranges::max_element(stored, {}, &Cell::written)->written;
  for (Cell& cell : change) cell.written = std::max(cell.written, newest + Time::duration(1));
}

}  // namespace ordercast::tables
