#include "domain/values/time.hpp"

#include <array>
#include <cctype>
#include <ctime>

#include <fmt/compile.h>

#include "domain/values/invalid_value.hpp"

namespace ordercast {

Time parse_time(std::string_view text) {
  using namespace std::chrono;
  constexpr std::size_t date_length = 10;
  constexpr std::size_t seconds_end = 19;
  const auto refusal = [] {
    return InvalidValue("must be an RFC 3339 time with an offset, such as 2027-01-31T09:30:00Z");
  };
  if (text.size() <= seconds_end) throw refusal();
  std::string plain(text);
  if (plain[date_length] == ' ' || plain[date_length] == 't') plain[date_length] = 'T';
  if (plain.back() == 'z') plain.back() = 'Z';
  if (plain.find_first_of(" \t\n\v\f\r") != std::string::npos) throw refusal();

  // strptime knows no fractions of a second.
  std::tm parts{};
  const char* rest = strptime(plain.c_str(), "%Y-%m-%dT%H:%M:%S", &parts);
  if (rest != &plain[seconds_end]) throw refusal();
  microseconds fraction(0);
  if (*rest == '.' && std::isdigit(rest[1]) != 0) {
    microseconds place = 100ms;
    for (++rest; std::isdigit(*rest) != 0; ++rest, place /= 10) fraction += (*rest - '0') * place;
  }
  if (strptime(rest, "%z", &parts) != &plain[plain.size()]) throw refusal();

  const year_month_day date = year(parts.tm_year + 1900) / (parts.tm_mon + 1) / parts.tm_mday;
  const seconds offset(parts.tm_gmtoff);
  const Time time = sys_days(date) + hours(parts.tm_hour) + minutes(parts.tm_min) +
                    seconds(parts.tm_sec) + fraction - offset;
  const bool is_in_range = time >= sys_days(1y / 1 / 1) && time < sys_days(10000y / 1 / 1);
  if (!date.ok() || parts.tm_sec > 59 || abs(offset) >= 24h || !is_in_range) throw refusal();
  return time;
}

std::string format_time(Time time) {
  const auto midnight = floor<std::chrono::days>(time);
  const std::chrono::year_month_day day(midnight);
  const std::chrono::hh_mm_ss clock(time - midnight);
  // Padding seven numbers with fmt takes several times as long, and an order has five times.
  std::array<char, 24> rest{"-00-00T00:00:00.000000Z"};
  const auto put = [&](std::size_t end, std::uint64_t number) {
    for (; number > 0; number /= 10) rest.at(--end) = char('0' + number % 10);
  };
  put(3, unsigned(day.month()));
  put(6, unsigned(day.day()));
  put(9, clock.hours().count());
  put(12, clock.minutes().count());
  put(15, clock.seconds().count());
  put(22, clock.subseconds().count());
  return fmt::format(FMT_COMPILE("{:04}{}"), int(day.year()), rest.data());
}

}  // namespace ordercast
