#include "domain/tables/bucket.hpp"

namespace ordercast::tables {

Time bucket_start(BucketWidth width, Time time) {
  namespace chrono = std::chrono;
  if (width == BucketWidth::hour) return floor<chrono::hours>(time);
  const chrono::sys_days day = floor<chrono::days>(time);
  if (width == BucketWidth::day) return day;
  if (width == BucketWidth::week) return day - (chrono::weekday(day) - chrono::Monday);
  return day - (chrono::year_month_day(day).day() - chrono::day(1));
}

Time bucket_end(BucketWidth width, Time time) {
  return bucket_start(width, bucket_start(width, time) + longest_length(width));
}

std::chrono::seconds longest_length(BucketWidth width) {
  constexpr std::array hours{1, 24, 7 * 24, 31 * 24};
  return std::chrono::hours(hours.at(static_cast<std::size_t>(width)));
}

}  // namespace ordercast::tables
