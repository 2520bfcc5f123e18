#include "domain/values/time.hpp"

#include <algorithm>
#include <sstream>

#include <date/date.h>
#include <fmt/compile.h>

#include "domain/values/invalid_value.hpp"

namespace ordercast {

Time parse_time(std::string_view text) {
  constexpr std::size_t date_length = 10;
  constexpr std::size_t microsecond_length = 26;
  std::string plain(text);
  if (plain.size() > date_length && (plain[date_length] == ' ' || plain[date_length] == 't')) {
    plain[date_length] = 'T';
  }
  if (plain.ends_with('Z') || plain.ends_with('z')) plain.replace(plain.size() - 1, 1, "+00:00");
  const std::size_t offset = plain.find_first_not_of(".0123456789", date_length + 9);
  if (offset != std::string::npos && offset > microsecond_length) {
    plain.erase(microsecond_length, offset - microsecond_length);
  }

  thread_local std::istringstream stream;
  stream.clear();
  stream.str(std::move(plain));
  Time time;
  date::from_stream(stream, "%FT%T%Ez", time);
  const std::chrono::year year = std::chrono::year_month_day(floor<std::chrono::days>(time)).year();
  if (stream.fail() || stream.peek() != EOF || year < std::chrono::year(1) ||
      year > std::chrono::year(9999)) {
    throw InvalidValue("must be an RFC 3339 time with an offset, such as 2027-01-31T09:30:00Z");
  }
  return time;
}

std::string format_time(Time time) {
  const auto midnight = floor<std::chrono::days>(time);
  const std::chrono::year_month_day day(midnight);
  const std::chrono::hh_mm_ss clock(time - midnight);
  return fmt::format(FMT_COMPILE("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}.{:06}Z"), int(day.year()),
                     unsigned(day.month()), unsigned(day.day()), clock.hours().count(),
                     clock.minutes().count(), clock.seconds().count(), clock.subseconds().count());
}

}  // namespace ordercast
