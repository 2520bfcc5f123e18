#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <boost/describe/class.hpp>

#include "domain/values/time.hpp"

// What the service records of itself. Each field is a column of its table and a member of its JSON,
// so new ones go at the end. Rates are per second.
namespace ordercast {

struct ServiceSample {
  std::string role;
  Time time;
  double orders;
  double rejections;
  std::optional<double> latency_p50_ms;
  std::optional<double> latency_p99_ms;
  double commits;
  std::optional<double> events_per_commit;
  std::optional<double> commit_ms;
  double deliveries;
  double failed_deliveries;
  std::int64_t reader_lag;
};
BOOST_DESCRIBE_STRUCT(ServiceSample, (),
                      (role, time, orders, rejections, latency_p50_ms, latency_p99_ms, commits,
                       events_per_commit, commit_ms, deliveries, failed_deliveries, reader_lag))

struct KindSample {
  std::string kind;
  Time time;
  // With `time`, it keeps the rows of several processes apart.
  std::string process;
  std::int64_t actors;
  double rate;
  double busy_share;
  std::int64_t mailbox;
  std::int64_t restarts;
};
BOOST_DESCRIBE_STRUCT(KindSample, (),
                      (kind, time, process, actors, rate, busy_share, mailbox, restarts))

struct ActorState {
  std::string kind;
  std::string id;
  Time time;
  std::string status;
  std::int64_t version;
  std::int64_t mailbox;
  double rate;
  std::int64_t restarts;
  std::optional<std::string> last_error;
};
BOOST_DESCRIBE_STRUCT(ActorState, (),
                      (kind, id, time, status, version, mailbox, rate, restarts, last_error))

// One transaction of the journal.
struct CommitRecord {
  std::int64_t last_position;
  std::int64_t events;
  // A timestamp column would drop the microseconds.
  std::int64_t started_us;
  double duration_ms;

  bool holds(std::int64_t position) const {
    return position <= last_position && position > last_position - events;
  }
};
BOOST_DESCRIBE_STRUCT(CommitRecord, (), (last_position, events, started_us, duration_ms))

}  // namespace ordercast
