#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "domain/limits.hpp"
#include "domain/values/time.hpp"
#include "persistence/database/parameters.hpp"

namespace ordercast {

// The text holds PostgreSQL's main message only, never the statement's arguments.
struct DatabaseError : std::runtime_error {
  DatabaseError(const std::string& message, std::string state)
      : std::runtime_error(message), sqlstate(std::move(state)) {}

  std::string sqlstate;
};

// One row of a result, each cell in PostgreSQL's text form.
struct Row {
  std::vector<std::optional<std::string>> cells;

  bool is_null(std::size_t column) const { return !cells.at(column); }
  const std::string& text(std::size_t column) const { return cells.at(column).value(); }
  std::string take(std::size_t column) { return std::move(cells.at(column).value()); }
  std::int64_t integer(std::size_t column) const { return std::stoll(text(column)); }
  bool boolean(std::size_t column) const { return text(column) == "t"; }
  Time time(std::size_t column) const { return parse_time(text(column)); }
};
using Rows = std::vector<Row>;

// One SOCI session on the `ordercast` schema, for one thread at a time. It connects on first use.
class Database {
 public:
  // Takes a libpq URL or keyword string.
  explicit Database(std::string url);
  Database(Database&&) noexcept;
  Database& operator=(Database&&) noexcept;
  ~Database();

  const std::string& url() const { return url_; }

  // A statement that goes unanswered for this long fails, and its connection is closed.
  void set_patience(std::chrono::seconds patience) { patience_ = patience; }

  // Runs one statement with arguments $1, $2 and so on. It is prepared once a connection.
  template <class... Values>
  Rows run(std::string_view sql, const Values&... values) {
    std::vector<Parameter> parameters;
    parameters.reserve(sizeof...(values));
    (parameters.push_back(to_parameter(values)), ...);
    return run_with(sql, std::move(parameters));
  }
  Rows run_with(std::string_view sql, std::vector<Parameter> parameters);

  // Runs any number of statements that take no arguments.
  void run_script(const std::string& sql);

  // Gives up a wait for a lock after this long, unless the session has a limit already.
  void limit_lock_waits(std::chrono::milliseconds limit);

  // Commits if `work` returns and rolls back if it throws.
  void transaction(const std::function<void()>& work);

  // Lets the next statement connect anew if the server has closed this connection. Nothing else
  // reconnects, because a new connection has lost the old one's locks and settings.
  void forget_if_closed();

 private:
  struct Connection;
  Connection& connection();

  std::string url_;
  std::chrono::seconds patience_ = limits::database_patience;
  std::unique_ptr<Connection> connection_;
};

}  // namespace ordercast
