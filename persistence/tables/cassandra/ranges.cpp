#include "persistence/tables/cassandra/ranges.hpp"

#include "domain/tables/invalid_input.hpp"
#include "persistence/tables/cassandra/limits.hpp"
#include "persistence/tables/cassandra/wire.hpp"

namespace ordercast::tables {
namespace {

struct SliceEnd {
  SliceEnd(const Schema& schema, const Bound& bound) : inclusive(bound.inclusive) {
    if (bound.prefix.size() > limits::cassandra_bound_bytes) {
      throw InvalidInput("", "has a key or range far longer than any row's key");
    }
    // Only a cursor can hold what is no value of its type.
    within("cursor", [&] {
      for (Value& value : key_values(schema.clustering(), bound.prefix)) {
        parts.push_back(serialize(schema.clustering()[parts.size()].type, std::move(value)));
      }
    });
  }

  // Before its last column, the rows with the end's own value belong to the next range.
  RangeShape::End at(std::size_t place) const {
    if (place >= parts.size()) return RangeShape::End::open;
    const bool is_last = place + 1 == parts.size();
    return is_last && inclusive ? RangeShape::End::inclusive : RangeShape::End::exclusive;
  }

  std::vector<std::string> parts;
  bool inclusive;
};

CqlRange range_between(const SliceEnd* low, const SliceEnd* high, std::size_t place) {
  CqlRange range{.shape = {.given = place}};
  WireWriter values;
  for (std::size_t i = 0; i < place; ++i) values.value((low != nullptr ? low : high)->parts[i]);
  const auto end_at = [&](const SliceEnd* end) {
    if (end == nullptr) return RangeShape::End::open;
    if (place < end->parts.size()) values.value(end->parts[place]);
    return end->at(place);
  };
  range.shape.low = end_at(low);
  range.shape.high = end_at(high);
  range.values = std::move(values.bytes);
  return range;
}

}  // namespace

std::vector<CqlRange> ranges_of(const Schema& schema, const Slice& slice) {
  const auto [first, past_last] = byte_range(std::string(1, '\0'), slice);
  if (first >= past_last) return {};
  const SliceEnd low(schema, slice.low);
  const SliceEnd high(schema, slice.high);
  const std::size_t shared = std::ranges::mismatch(low.parts, high.parts).in1 - low.parts.begin();

  std::vector<CqlRange> ranges;
  for (std::size_t size = low.parts.size(); size > shared + 1; --size) {
    ranges.push_back(range_between(&low, nullptr, size - 1));
  }
  ranges.push_back(range_between(&low, &high, shared));
  for (std::size_t place = shared + 1; place < high.parts.size(); ++place) {
    ranges.push_back(range_between(nullptr, &high, place));
  }
  if (slice.reverse) std::ranges::reverse(ranges);
  return ranges;
}

}  // namespace ordercast::tables
