#include "persistence/schemas/values.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

namespace ordercast::schemas {
namespace {

// Without its sign, and with no zero at the end of the digits.
struct Decimal {
  std::uint64_t digits = 0;
  int exponent = 0;
};

Decimal decimal_of(const Json& number) {
  const std::string text = number.dump();
  const std::size_t mark = std::min(text.find('e'), text.size());
  Decimal decimal{.exponent = mark < text.size() ? std::stoi(text.substr(mark + 1)) : 0};
  bool is_fraction = false;
  for (const char each : std::string_view(text).substr(0, mark)) {
    if (each == '.') is_fraction = true;
    if (each < '0') continue;
    decimal.digits = decimal.digits * 10 + (each - '0');
    if (is_fraction) --decimal.exponent;
  }
  for (; decimal.digits != 0 && decimal.digits % 10 == 0; decimal.digits /= 10) ++decimal.exponent;
  return decimal;
}

bool starts_code_point(char byte) {
  return (byte & 0xC0) != 0x80;
}

void append_canonical(std::string& text, const Json& value) {
  if (!value.is_structured()) {
    text += (value.is_number_float() ? number_as_json(number_in(value)) : value).dump();
    return;
  }
  text += value.is_object() ? '{' : '[';
  for (auto member = value.begin(); member != value.end(); ++member) {
    if (member != value.begin()) text += ',';
    if (value.is_object()) text += Json(member.key()).dump() + ':';
    append_canonical(text, *member);
  }
  text += value.is_object() ? '}' : ']';
}

}  // namespace

Number number_in(const Json& value) {
  return value.get<Number>();
}

Json number_as_json(Number number) {
  if (number != std::floor(number) || number < -0x1p63L || number >= 0x1p64L) return double(number);
  return number < 0 ? Json(std::int64_t(number)) : Json(std::uint64_t(number));
}

bool is_whole(const Json& number) {
  return number.is_number_integer() || number_in(number) == std::floor(number_in(number));
}

bool is_multiple(const Json& number, const Json& unit) {
  const Decimal dividend = decimal_of(number);
  const Decimal divisor = decimal_of(unit);
  if (dividend.digits == 0) return true;
  if (dividend.exponent < divisor.exponent) return false;
  __uint128_t remainder = dividend.digits % divisor.digits;
  for (int shift = dividend.exponent - divisor.exponent; shift > 0 && remainder != 0; --shift) {
    remainder = remainder * 10 % divisor.digits;
  }
  return remainder == 0;
}

Number measure_of(const Json& value) {
  if (value.is_number()) return number_in(value);
  if (!value.is_string()) return value.size();
  return std::ranges::count_if(value.get_ref<const std::string&>(), starts_code_point);
}

std::string canonical(const Json& value) {
  std::string text;
  append_canonical(text, value);
  return text;
}

std::string excerpt(const Json& value) {
  std::size_t length = 200;
  std::string text = value.dump();
  if (text.size() <= length) return text;
  while (!starts_code_point(text[length])) --length;
  return fmt::format("{}... ({} bytes)", text.substr(0, length), text.size());
}

std::string step_to(std::string_view name) {
  return (Json::json_pointer() / std::string(name)).to_string();
}

}  // namespace ordercast::schemas
