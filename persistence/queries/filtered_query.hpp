#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "persistence/database/database.hpp"

namespace ordercast {

// A query with a condition for each filter that is in use, so that each gets a plan of its own.
class FilteredQuery {
 public:
  explicit FilteredQuery(std::string_view select) : sql_(std::string(select) + " WHERE true") {}

  // Each `?` stands for the next value. Left out if the first value is absent.
  template <class... Values>
  void where(std::string_view condition, const Values&... values) {
    const std::vector<Parameter> given{to_parameter(values)...};
    if (!given.front()) return;
    sql_ += " AND ";
    for (const Parameter& value : given) {
      const std::size_t mark = condition.find('?');
      sql_.append(condition.substr(0, mark)).append(placeholder_for(value));
      condition.remove_prefix(mark + 1);
    }
    sql_ += condition;
  }

  Rows run(Database& database, std::string_view order, std::size_t limit) {
    sql_.append(" ORDER BY ").append(order).append(" LIMIT ");
    sql_ += placeholder_for(to_parameter(limit));
    return database.run_with(sql_, std::move(parameters_));
  }

 private:
  std::string placeholder_for(Parameter value) {
    parameters_.push_back(std::move(value));
    return '$' + std::to_string(parameters_.size());
  }

  std::string sql_;
  std::vector<Parameter> parameters_;
};

}  // namespace ordercast
