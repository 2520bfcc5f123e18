#include "web/spreadsheets/typed_cells.hpp"

#include <algorithm>
#include <cctype>
#include <regex>

#include <boost/locale/encoding_utf.hpp>

#include "web/spreadsheets/csv.hpp"

namespace ordercast {
namespace {

constexpr std::size_t longest_number = 40;

bool is_digit(char letter) {
  return letter >= '0' && letter <= '9';
}

// The digits of a whole number that may have separators of thousands and zeros after its point.
std::string whole_digits_in(std::string_view cell) {
  static const std::regex ambiguous(R"([1-9]\d{0,2}[.,]\d{3})");
  static const std::regex plain(R"(\+?(\d+)([.,]0*)?)");
  static const std::regex grouped(
      "\\+?([1-9]\\d{0,2}([,. ']|\xC2\xA0|\xE2\x80\xAF|\xE2\x80\x99)\\d{3}(?:\\2\\d{3})*)"
      "((?!\\2)[.,]0+)?");
  const std::string text(cell.substr(0, longest_number + 1));
  if (std::regex_match(text, ambiguous)) {
    throw InvalidValue("could be thousands or a fraction; format the column without separators");
  }
  std::smatch parts;
  if (text.size() > longest_number ||
      !(std::regex_match(text, parts, plain) || std::regex_match(text, parts, grouped))) {
    throw InvalidValue("must be a whole number, 0 or more, in plain digits");
  }
  std::string digits = parts[1];
  std::erase_if(digits, std::not_fn(is_digit));
  return digits;
}

}  // namespace

std::string_view trimmed(std::string_view cell) {
  for (std::size_t before = 0; std::exchange(before, cell.size()) != cell.size();) {
    for (const std::string_view space : {" ", "\t", "\xC2\xA0"}) {
      if (cell.starts_with(space)) cell.remove_prefix(space.size());
      if (cell.ends_with(space)) cell.remove_suffix(space.size());
    }
  }
  return cell;
}

std::string bare_name(std::string_view cell) {
  std::string name;
  for (const unsigned char letter : cell) {
    if (std::isalnum(letter) != 0 || letter == 0) name += char(std::tolower(letter));
  }
  return name;
}

std::string shown(std::string_view cell) {
  constexpr std::size_t most_bytes = 60;
  std::string text = boost::locale::conv::utf_to_utf<char>(std::string(cell.substr(0, most_bytes)));
  std::ranges::replace_if(text, [](unsigned char byte) { return byte < ' '; }, '?');
  return text;
}

Sku sku_in_cell(std::string_view cell) {
  static const std::regex rounded(R"(\d([.,]\d+)?E\+\d\d)");
  Sku sku{std::string(unguarded(cell))};
  if (cell.contains("E+") && std::regex_match(std::string(cell), rounded)) {
    throw InvalidValue("is a long number that a spreadsheet rounded; format the column as text");
  }
  return sku;
}

Quantity quantity_in_cell(std::string_view cell) {
  if (cell.empty()) throw InvalidValue("is empty; write 0 if there are none");
  const std::string digits =
      std::ranges::all_of(cell, is_digit) ? std::string(cell) : whole_digits_in(cell);
  // Too large a number comes back as the largest, which Quantity refuses.
  return Quantity(std::strtoll(digits.c_str(), nullptr, 10));
}

}  // namespace ordercast
