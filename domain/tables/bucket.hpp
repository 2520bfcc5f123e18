#pragma once

#include <array>
#include <chrono>

#include "domain/tables/named.hpp"
#include "domain/values/time.hpp"

namespace ordercast::tables {

// Buckets follow the UTC calendar, and a week starts on Monday.
enum class BucketWidth { hour, day, week, month };

template <>
inline constexpr std::array names_of<BucketWidth>{"hour", "day", "week", "month"};

Time bucket_start(BucketWidth width, Time time);
// The start of the bucket after the one that holds `time`.
Time bucket_end(BucketWidth width, Time time);
std::chrono::seconds longest_length(BucketWidth width);

}  // namespace ordercast::tables
