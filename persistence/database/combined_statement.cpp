#include "persistence/database/combined_statement.hpp"

namespace ordercast {

void CombinedStatement::add_part(std::string_view sql) {
  sql_ += (sql_.empty() ? "WITH part_" : ", part_") + std::to_string(sql_.size()) + " AS (";
  append_numbered(sql);
  sql_ += ") ";
}

void CombinedStatement::append_numbered(std::string_view sql) {
  for (auto mark = sql.find('?'); mark != std::string_view::npos; mark = sql.find('?')) {
    sql_.append(sql.substr(0, mark)).append("$").append(std::to_string(++placeholders_));
    sql.remove_prefix(mark + 1);
  }
  sql_ += sql;
}

}  // namespace ordercast
