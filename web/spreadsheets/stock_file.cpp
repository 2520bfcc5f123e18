#include "web/spreadsheets/stock_file.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include <fmt/core.h>

#include "web/spreadsheets/csv.hpp"
#include "web/spreadsheets/typed_cells.hpp"

namespace ordercast {
namespace {

enum Column { sku_column, on_hand_column, location_column, column_count };

const std::array<std::set<std::string>, column_count> column_names{{
    {"sku"},
    {"onhand", "quantity", "qty"},
    {"location", "warehouse"},
}};

struct Header {
  char separator;
  std::size_t number;
  CsvRow names;
  // For each Column, every place that has one of its names.
  std::array<std::vector<std::size_t>, column_count> places;
  std::vector<std::string> ignored;
};

Header header_from(char separator, std::size_t number, const CsvRow& row) {
  Header header{separator, number, row};
  for (std::size_t place = 0; place < row.size(); ++place) {
    const std::string name = bare_name(row[place]);
    const auto* known =
        std::ranges::find_if(column_names, [&](const auto& names) { return names.contains(name); });
    if (known != column_names.end()) {
      header.places.at(known - column_names.begin()).push_back(place);
    } else if (!name.empty()) {
      header.ignored.push_back(shown(row[place]));
    }
  }
  return header;
}

// The header is the first row that names both columns, and the separator is the one that shows it.
Header find_header(std::string_view text) {
  constexpr std::size_t most_title_rows = 50;
  std::optional<Header> found;
  for (const char separator : {',', ';', '\t', '|'}) {
    read_csv(text, separator, [&](std::size_t number, const CsvRow& row) {
      Header header = header_from(separator, number, row);
      if (!header.places[sku_column].empty() && !header.places[on_hand_column].empty()) {
        found = std::move(header);
      }
      return !found && number <= most_title_rows;
    });
    if (found) return *found;
  }
  throw Problem(422, "invalid_stock_file",
                "No row near the top names the columns sku and on_hand. The file must be CSV in "
                "UTF-8 with that header. Nothing was applied.");
}

class RowReader {
 public:
  RowReader(const Header& header, const CsvRow& row) : header_(header), row_(row) {}

  // Throws InvalidValue.
  CountStock count() const {
    for (std::size_t place = 0; place < row_.size(); ++place) {
      const bool is_named = place < header_.names.size() && !header_.names[place].empty();
      // A first column without a name is a row index.
      if (!is_named && place > 0 && !row_[place].empty()) {
        throw InvalidValue(fmt::format("{} is in a column without a name; is a `{}` unquoted?",
                                       shown(row_[place]), header_.separator));
      }
    }
    const auto read_location = [](std::string_view text) {
      return text.empty() ? default_location : Location(std::string(unguarded(text)));
    };
    return {read(sku_column, "sku", sku_in_cell), read(location_column, "location", read_location),
            read(on_hand_column, "on_hand", quantity_in_cell)};
  }

 private:
  template <class Read>
  std::invoke_result_t<Read, std::string_view> read(Column column, const char* name,
                                                    Read read_cell) const {
    const std::vector<std::size_t>& places = header_.places.at(column);
    const bool is_there = !places.empty() && places[0] < row_.size();
    const std::string_view cell = is_there ? trimmed(row_[places[0]]) : "";
    try {
      return read_cell(cell);
    } catch (const InvalidValue& error) {
      throw InvalidValue(fmt::format("{} `{}` {}", name, shown(cell), error.what()));
    }
  }

  const Header& header_;
  const CsvRow& row_;
};

void refuse_sum_row(const StockRow& last, RowErrors& errors) {
  const std::string name = bare_name(last.count.sku.text());
  if (name == "total" || name == "totals" || name == "grandtotal" || name == "sum") {
    errors.add(last.number, "looks like a total; delete it, or move it up if it is a SKU");
  }
}

void refuse_repeats(const std::vector<StockRow>& by_sku, RowErrors& errors) {
  std::map<Location, std::size_t> seen;
  for (const StockRow* previous = nullptr; const StockRow& row : by_sku) {
    if (previous != nullptr && previous->count.sku != row.count.sku) seen.clear();
    previous = &row;
    if (const auto [first, is_new] = seen.emplace(row.count.location, row.number); !is_new) {
      errors.add(row.number,
                 fmt::format("counts the same SKU and location as row {}", first->second));
    }
  }
}

}  // namespace

void RowErrors::add(std::size_t row, const std::string& detail) {
  errors_.push_back({fmt::format("/rows/{}", row), fmt::format("row {}: {}", row, detail)});
  if (errors_.size() == limits::field_errors) throw_if_any();
}

void RowErrors::throw_if_any() const {
  if (errors_.empty()) return;
  throw Problem(422, "invalid_stock_file", "Nothing was applied. See " + errors_[0].detail,
                errors_);
}

StockFile read_stock_file(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  const Header header = find_header(text);
  RowErrors errors;
  for (const std::vector<std::size_t>& places : header.places) {
    if (places.size() < 2) continue;
    errors.add(header.number,
               fmt::format("the columns `{}` and `{}` mean the same; rename one",
                           shown(header.names[places[0]]), shown(header.names[places[1]])));
  }
  errors.throw_if_any();

  StockFile file{.ignored_columns = header.ignored};
  const auto take = [&](std::size_t number, const CsvRow& row) {
    if (number <= header.number || std::ranges::all_of(row, &std::string::empty)) return true;
    if (file.rows.size() == limits::stock_file_rows) {
      throw Problem(
          413, "too_many_rows",
          fmt::format("A stock file may have {} rows. Split it.", limits::stock_file_rows));
    }
    try {
      file.rows.push_back({number, RowReader(header, row).count()});
    } catch (const InvalidValue& error) {
      errors.add(number, error.what());
    }
    return true;
  };
  if (const std::size_t broken = read_csv(text, header.separator, take); broken > 0) {
    errors.add(broken, "has a stray or unclosed quote; quote the cell and double the quotes in it");
  }
  if (!file.rows.empty()) refuse_sum_row(file.rows.back(), errors);
  std::ranges::stable_sort(file.rows, {},
                           [](const StockRow& row) -> const Sku& { return row.count.sku; });
  refuse_repeats(file.rows, errors);
  errors.throw_if_any();
  return file;
}

}  // namespace ordercast
