#include "persistence/schemas/formats.hpp"

#include <algorithm>
#include <array>
#include <chrono>

#include <boost/url/ipv4_address.hpp>
#include <boost/url/ipv6_address.hpp>
#include <boost/url/parse.hpp>
#include <re2/re2.h>

namespace ordercast::schemas {
namespace {

bool is_date(std::string_view text) {
  static const RE2 shape(R"((\d{4})-(\d\d)-(\d\d))");
  int year = 0;
  int month = 0;
  int day = 0;
  return RE2::FullMatch(text, shape, &year, &month, &day) &&
         (std::chrono::year(year) / month / day).ok();
}

bool is_time(std::string_view text) {
  static const RE2 shape(
      R"(([01]\d|2[0-3]):[0-5]\d:([0-5]\d|60)(\.\d+)?([Zz]|[+-]([01]\d|2[0-3]):[0-5]\d))");
  return RE2::FullMatch(text, shape);
}

bool is_date_time(std::string_view text) {
  const std::size_t mark = text.find_first_of("Tt");
  return mark != std::string_view::npos && is_date(text.substr(0, mark)) &&
         is_time(text.substr(mark + 1));
}

bool is_uuid(std::string_view text) {
  static const RE2 shape("[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}");
  return RE2::FullMatch(text, shape);
}

bool is_email(std::string_view text) {
  static const RE2 shape(R"(("[^"]*"|[^@\s]+)@[^@\s]+)");
  return RE2::FullMatch(text, shape);
}

template <auto Parse>
bool parses(std::string_view text) {
  return Parse(text).has_value();
}

constexpr std::array<Format, 8> formats{{
    {"date-time", is_date_time, "2027-01-02T03:04:05Z"},
    {"date", is_date, "2027-01-02"},
    {"time", is_time, "03:04:05Z"},
    {"uuid", is_uuid, "01934f00-0000-7000-8000-000000000000"},
    {"email", is_email, "a@example.com"},
    {"uri", parses<boost::urls::parse_uri>, "https://example.com/"},
    {"ipv4", parses<boost::urls::parse_ipv4_address>, "192.0.2.1"},
    {"ipv6", parses<boost::urls::parse_ipv6_address>, "2001:db8::1"},
}};

}  // namespace

const Format* format_named(std::string_view name) {
  const auto* found = std::ranges::find(formats, name, &Format::name);
  return found == formats.end() ? nullptr : found;
}

}  // namespace ordercast::schemas
