#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "persistence/database/database.hpp"

namespace ordercast {

// Rows gathered as one list a column.
template <class List>
class ColumnsOf {
 public:
  template <class... Values>
  void add_row(const Values&... values) {
    arrays_.resize(sizeof...(values));
    auto array = arrays_.begin();
    ((array++)->add(values), ...);
  }

  const std::vector<List>& arrays() const { return arrays_; }

 private:
  std::vector<List> arrays_;
};

using Columns = ColumnsOf<SqlArray>;
using LineColumns = ColumnsOf<SqlLines>;

// Several writes sent as one statement: one transaction in one round trip, and no lock is held
// while the client is between statements. The parts all see the same snapshot, so no two may touch
// the same row. Each `?` in their SQL stands for the next argument.
class CombinedStatement {
 public:
  // Left out when there are no rows. The arguments are the columns and then `values`.
  template <class List, class... Values>
  void add_rows(std::string_view sql, const ColumnsOf<List>& columns, const Values&... values) {
    if (columns.arrays().empty()) return;
    for (const List& array : columns.arrays()) parameters_.emplace_back(array.text());
    add(sql, values...);
  }

  template <class... Values>
  void add(std::string_view sql, const Values&... values) {
    (parameters_.push_back(to_parameter(values)), ...);
    add_part(sql);
  }

  // Runs the parts together with a last statement, whose result this returns.
  template <class... Values>
  Rows run(Database& database, std::string_view sql, const Values&... values) {
    (parameters_.push_back(to_parameter(values)), ...);
    append_numbered(sql);
    return database.run_with(sql_, std::move(parameters_));
  }

 private:
  void add_part(std::string_view sql);
  void append_numbered(std::string_view sql);

  std::string sql_;
  std::vector<Parameter> parameters_;
  int placeholders_ = 0;
};

}  // namespace ordercast
