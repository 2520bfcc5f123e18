#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <span>

#include "domain/tables/consistency.hpp"
#include "persistence/tables/cassandra/bridge/bridge.hpp"
#include "persistence/tables/cassandra/settings.hpp"

namespace ordercast::tables {

struct CqlStatement {
  const bridge::Prepared* prepared = nullptr;
  std::string values;
};

struct CqlRequest {
  enum class Kind {
    // A read, or a write that carries its write time.
    repeatable,
    // A read that first settles any lightweight transaction in progress.
    serial_read,
    lightweight_transaction,
  };

  // Several are a batch, and must be for one partition.
  std::vector<CqlStatement> statements;
  Kind kind = Kind::repeatable;
  std::size_t page_rows = 5'000;
  std::string paging_state;
};

struct CqlAnswer {
  // The values of all rows.
  std::string values;
  // Empty after the last page.
  std::string paging_state;
  // A lightweight transaction timed out, and may have been applied.
  bool is_in_doubt = false;
};

// The way to a Cassandra cluster, for all threads. It connects on first use. Every call blocks,
// and every failure is a StoreUnavailable; while no node answers, it comes at once.
class CqlSession {
 public:
  // Throws in a build without the driver.
  explicit CqlSession(CassandraSettings settings);

  struct Datacenter {
    std::string name;
    int nodes = 0;
  };
  Datacenter local_datacenter();

  // Changes the schema. False if what it creates exists.
  bool define(const std::string& cql);

  using Prepared = std::unique_ptr<bridge::Prepared, decltype(&bridge::cql_forget)>;
  Prepared prepare(const std::string& cql);

  // Runs the requests side by side, and repeats those that time out, byte for byte.
  std::vector<CqlAnswer> run(std::span<const CqlRequest> requests, Consistency consistency);
  // The values of one query of a node's own tables, with texts as its arguments.
  std::string ask(const std::string& cql, std::initializer_list<std::string_view> arguments);

  // For shutting down: fails the calls that wait, and all later ones.
  void interrupt();

 private:
  struct Outcome;

  void connect();
  void require_no_outage();
  Datacenter local_among(const std::string& datacenters);
  [[noreturn]] void begin_outage(const std::string& message);
  [[noreturn]] void fail(const Outcome& outcome, Consistency consistency);
  std::vector<Outcome> send(std::span<const CqlRequest> requests,
                            std::span<const std::size_t> chosen, Consistency consistency);

  const CassandraSettings settings_;
  std::unique_ptr<bridge::Driver, decltype(&bridge::cql_close)> driver_;
  std::atomic<bool> is_connected_ = false;
  std::mutex connecting_;

  std::mutex state_mutex_;
  Datacenter local_;
  // Why no node answered last time; empty if one did.
  std::string outage_;
  std::chrono::steady_clock::time_point reconnect_at_;
};

// Statements that are prepared once, by their text. For all threads.
class PreparedStatements {
 public:
  explicit PreparedStatements(CqlSession& session) : session_(session) {}

  const bridge::Prepared* operator[](const std::string& cql);

 private:
  CqlSession& session_;
  std::mutex mutex_;
  std::map<std::string, CqlSession::Prepared> known_;
};

}  // namespace ordercast::tables
