#pragma once

#include "domain/tables/totals.hpp"
#include "persistence/tables/table_store.hpp"

// The two questions that a table answers, on any store. Both throw InvalidInput.
namespace ordercast::tables {

RowPage read_rows(TableStore& store, const Schema& schema, const Query& query, Time now);

// Totals of the query's rows for each bucket; the query's limit counts buckets. `width` splits
// the table's buckets into finer ones.
TotalsPage read_totals(TableStore& store, const Schema& schema, const Query& query,
                       std::optional<BucketWidth> width, Time now);

}  // namespace ordercast::tables
