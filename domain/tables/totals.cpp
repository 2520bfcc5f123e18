#include "domain/tables/totals.hpp"

namespace ordercast::tables {

bool is_numeric(ValueType type) {
  return type == ValueType::bigint || type == ValueType::real;
}

std::size_t BucketTotals::add(const Schema& schema, const StoredRow& row,
                              const Selection& selection) {
  const std::size_t before = columns.size();
  ++rows;
  for (const Field& field : fields_of(schema, row.cells, selection, 1)) {
    if (!is_numeric(schema.column(field.column).type)) continue;
    ColumnTotal& total = columns[{field.column, field.qualifier}];
    if (const auto* whole = std::get_if<std::int64_t>(&field.value)) {
      total.whole_sum += *whole;
    } else {
      total.real_sum += std::get<double>(field.value);
    }
    if (total.count == 0 || field.value < total.min) total.min = field.value;
    if (total.count == 0 || field.value > total.max) total.max = field.value;
    ++total.count;
  }
  return columns.size() - before;
}

}  // namespace ordercast::tables
