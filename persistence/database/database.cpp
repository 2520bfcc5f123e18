#include "persistence/database/database.hpp"

#include <map>

#include <poll.h>
#include <soci/postgresql/soci-postgresql.h>
#include <soci/soci.h>

#include "persistence/database/connection_options.hpp"
#include "persistence/database/socket_watch.hpp"

namespace ordercast {
namespace {

constexpr std::size_t most_prepared_statements = 512;

// SOCI's own factory rewrites the connection string, which breaks URLs and quoted values.
struct VerbatimBackend : soci::backend_factory {
  soci::details::session_backend* make_session(
      const soci::connection_parameters& parameters) const override {
    return new soci::postgresql_session_backend(parameters, /*single_row_mode=*/false);
  }
};
const VerbatimBackend verbatim_backend;

// Plans are cached, and one chosen while a table was small must not go on scanning it when it is
// large; so the planner is told to probe indexes wherever it can. Parallel workers would go on
// searching long after a LIMIT has been met.
constexpr const char* session_settings = R"sql(
  SET search_path = ordercast;
  SET client_encoding = 'UTF8';
  SET client_min_messages = error;
  SET timezone = 'UTC';
  SET datestyle = 'ISO';
  SET default_transaction_isolation = 'read committed';
  SET jit = off;
  SET max_parallel_workers_per_gather = 0;
  SET enable_seqscan = off;
  SET enable_bitmapscan = off;
  SET enable_hashjoin = off;
  SET enable_mergejoin = off;
  SET tcp_keepalives_idle = 5;
  SET tcp_keepalives_interval = 1;
  SET tcp_keepalives_count = 5;
  SELECT set_config('synchronous_commit', 'on', false)
  WHERE current_setting('synchronous_commit') IN ('off', 'local');
)sql";

// Later lines of a message quote the values in the row or statement.
std::string first_line(std::string_view message) {
  return std::string(message.substr(0, message.find('\n')));
}

Rows rows_of(const PGresult* result) {
  Rows rows(PQntuples(result));
  const int columns = PQnfields(result);
  for (int row = 0; row < std::ssize(rows); ++row) {
    rows[row].cells.resize(columns);
    for (int column = 0; column < columns; ++column) {
      if (PQgetisnull(result, row, column) != 0) continue;
      rows[row].cells[column].emplace(PQgetvalue(result, row, column),
                                      PQgetlength(result, row, column));
    }
  }
  return rows;
}

class PreparedStatement {
 public:
  PreparedStatement(soci::session& session, std::string_view sql, std::size_t arity)
      : values_(arity), indicators_(arity, soci::i_ok), statement_(session) {
    for (std::size_t i = 0; i < arity; ++i) {
      const soci::details::use_type_ptr use(
          new soci::details::use_type<std::string>(values_[i], indicators_[i]));
      uses_.push_back(use.get());
      statement_.exchange(use);
    }
    statement_.alloc();
    // SOCI's error path looks up a name for each argument, and $1 has none.
    backend().names_.resize(arity);
    statement_.prepare(std::string(sql));
    statement_.define_and_bind();
  }

  Rows run(std::vector<Parameter> parameters) {
    for (std::size_t i = 0; i < values_.size(); ++i) {
      indicators_[i] = parameters.at(i) ? soci::i_ok : soci::i_null;
      values_[i] = std::move(parameters[i]).value_or("");
      // libpq would silently cut the value there.
      if (values_[i].contains('\0')) {
        throw DatabaseError("an argument contains a NUL character", "22021");
      }
    }
    try {
      statement_.execute(true);
    } catch (const soci::soci_error&) {
      // SOCI frees its copies of the arguments only after a success, and would lose them next time.
      for (soci::details::use_type_base* use : uses_) use->clean_up();
      throw;
    }
    Rows rows = rows_of(backend().result_.get_result());
    backend().result_.reset();
    return rows;
  }

 private:
  soci::postgresql_statement_backend& backend() {
    return static_cast<soci::postgresql_statement_backend&>(*statement_.get_backend());
  }

  std::vector<std::string> values_;
  std::vector<soci::indicator> indicators_;
  soci::statement statement_;
  // The statement owns them.
  std::vector<soci::details::use_type_base*> uses_;
};

}  // namespace

struct Database::Connection {
  explicit Connection(const std::string& url) : session(verbatim_backend, url) {
    PQsetNoticeProcessor(native(), [](void*, const char*) {}, nullptr);
    run_script(session_settings, limits::writer_patience);
  }

  // Each statement says goodbye to the server, which may no longer be listening.
  ~Connection() {
    const SocketWatch::Wait wait(watch, std::chrono::seconds(1));
    statements.clear();
  }

  PGconn* native() {
    return static_cast<soci::postgresql_session_backend*>(session.get_backend())->conn_;
  }

  // Straight to libpq: SOCI takes colons and quotes in function bodies for its own syntax.
  void run_script(const char* sql, std::chrono::seconds patience) {
    const SocketWatch::Wait wait(watch, patience);
    const std::unique_ptr<PGresult, decltype(&PQclear)> result(PQexec(native(), sql), PQclear);
    const ExecStatusType status = PQresultStatus(result.get());
    if (status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK) return;
    const char* sqlstate = PQresultErrorField(result.get(), PG_DIAG_SQLSTATE);
    throw DatabaseError(first_line(PQerrorMessage(native())), sqlstate ? sqlstate : "08000");
  }

  soci::session session;
  SocketWatch watch{PQsocket(native())};
  bool has_lock_limit = false;
  // After the session, so that they are destroyed while it is open.
  std::map<std::string, PreparedStatement, std::less<>> statements;
};

Database::Database(std::string url) : url_(std::move(url)) {}
Database::Database(Database&&) noexcept = default;
Database& Database::operator=(Database&&) noexcept = default;
Database::~Database() = default;

Database::Connection& Database::connection() {
  if (connection_) return *connection_;
  // Refuses a malformed URL before libpq can quote it.
  connection_options(url_);
  try {
    connection_ = std::make_unique<Connection>(url_);
  } catch (const soci::soci_error& error) {
    const std::string message = error.get_error_message();
    throw DatabaseError(first_line(message.substr(message.find('\n') + 1)), "08001");
  }
  return *connection_;
}

Rows Database::run_with(std::string_view sql, std::vector<Parameter> parameters) {
  Connection& open = connection();
  const SocketWatch::Wait wait(open.watch, patience_);
  try {
    auto known = open.statements.find(sql);
    if (known == open.statements.end()) {
      if (open.statements.size() == most_prepared_statements) open.statements.clear();
      known =
          open.statements.try_emplace(std::string(sql), open.session, sql, parameters.size()).first;
    }
    return known->second.run(std::move(parameters));
  } catch (const soci::postgresql_soci_error& error) {
    throw DatabaseError(first_line(error.get_error_message()), error.sqlstate());
  } catch (const soci::soci_error& error) {
    throw DatabaseError(first_line(error.get_error_message()), "08000");
  }
}

void Database::run_script(const std::string& sql) {
  connection().run_script(sql.c_str(), patience_);
}

void Database::limit_lock_waits(std::chrono::milliseconds limit) {
  if (connection().has_lock_limit) return;
  run("SELECT set_config('lock_timeout', $1, false) WHERE current_setting('lock_timeout') = '0'",
      limit.count());
  // A rollback would undo it.
  connection_->has_lock_limit = PQtransactionStatus(connection_->native()) == PQTRANS_IDLE;
}

void Database::transaction(const std::function<void()>& work) {
  run_script("BEGIN");
  try {
    work();
    // COMMIT would roll back without a word.
    if (PQtransactionStatus(connection_->native()) != PQTRANS_INTRANS) {
      throw DatabaseError("a statement of this transaction failed", "25P02");
    }
  } catch (...) {
    const SocketWatch::Wait wait(connection_->watch, patience_);
    PQclear(PQexec(connection_->native(), "ROLLBACK"));
    throw;
  }
  run_script("COMMIT");
}

void Database::forget_if_closed() {
  if (!connection_) return;
  pollfd socket{.fd = PQsocket(connection_->native()), .events = POLLRDHUP};
  if (PQstatus(connection_->native()) != CONNECTION_OK || poll(&socket, 1, 0) > 0) {
    connection_.reset();
  }
}

}  // namespace ordercast
