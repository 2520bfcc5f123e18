#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "domain/inventory/commands.hpp"
#include "web/http/problem.hpp"

namespace ordercast {

struct StockRow {
  // As a spreadsheet shows it.
  std::size_t number;
  CountStock count;
};

struct StockFile {
  // By SKU, and within one in the file's order.
  std::vector<StockRow> rows;
  std::vector<std::string> ignored_columns;
};

// Gathers what is wrong with a file, so that one answer names all of it.
class RowErrors {
 public:
  // Throws once there are as many as an answer shows.
  void add(std::size_t row, const std::string& detail);
  void throw_if_any() const;

 private:
  std::vector<FieldError> errors_;
};

// Reads `sku,on_hand[,location]` as spreadsheets save it. Throws a Problem that names the rows at
// fault; whatever could be read in two ways is a fault.
StockFile read_stock_file(std::string_view text);

}  // namespace ordercast
