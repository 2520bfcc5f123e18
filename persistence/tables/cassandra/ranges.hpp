#pragma once

#include "domain/tables/query.hpp"
#include "persistence/tables/cassandra/cql.hpp"

namespace ordercast::tables {

struct CqlRange {
  RangeShape shape;
  // What follows the partition in the statement's values.
  std::string values;
};

// A slice as ranges that CQL can state, in the order in which it is read. Comparing tuples would
// need only one, but goes by the values and not by each column's declared order.
std::vector<CqlRange> ranges_of(const Schema& schema, const Slice& slice);

}  // namespace ordercast::tables
