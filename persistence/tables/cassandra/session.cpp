#include "persistence/tables/cassandra/session.hpp"

#include <numeric>
#include <thread>

#include <fmt/format.h>

#include "persistence/system/log.hpp"
#include "persistence/tables/cassandra/limits.hpp"
#include "persistence/tables/cassandra/wire.hpp"
#include "persistence/tables/table_store.hpp"

namespace ordercast::tables {
namespace {

using SteadyClock = std::chrono::steady_clock;

// The protocol's error codes.
constexpr std::int32_t unavailable = 0x1000;
constexpr std::int32_t overloaded = 0x1001;
constexpr std::int32_t bootstrapping = 0x1002;
constexpr std::int32_t write_timeout = 0x1100;
constexpr std::int32_t read_timeout = 0x1200;
constexpr std::int32_t already_exists = 0x2400;
constexpr std::int32_t not_sent = -3;

// The protocol's consistency levels.
std::uint16_t level_number(Consistency consistency) {
  constexpr std::array<std::uint16_t, 5> numbers{0x1, 0xa, 0x4, 0x6, 0x5};
  return numbers.at(static_cast<std::size_t>(consistency));
}

std::int16_t serial_level_number(Consistency consistency) {
  constexpr std::int16_t serial = 0x8;
  constexpr std::int16_t local_serial = 0x9;
  const bool is_local =
      consistency == Consistency::local_one || consistency == Consistency::local_quorum;
  return is_local ? local_serial : serial;
}

bridge::Bytes bytes_of(const std::string& text) {
  return {text.data(), text.size()};
}

}  // namespace

struct CqlSession::Outcome {
  std::int32_t code = not_sent;
  std::int32_t required = 0;
  std::int32_t alive = 0;
  // Of a failure, `values` is the message.
  CqlAnswer answer;

  bool may_pass() const {
    return code == bridge::unanswered || code == overloaded || code == bootstrapping ||
           code == write_timeout || code == read_timeout;
  }

  // Keeps each answer at its index from `first`.
  static bridge::Reply into(Outcome* first) {
    const auto keep = [](void* outcomes, std::size_t index, const bridge::Answer& got) noexcept {
      static_cast<Outcome*>(outcomes)[index] = {
          got.code,
          got.required,
          got.alive,
          {{got.bytes.items, got.bytes.size}, {got.paging_state.items, got.paging_state.size}}};
    };
    return {keep, first};
  }
};

CqlSession::CqlSession(CassandraSettings settings)
    : settings_(std::move(settings)),
      driver_(bridge::cql_open(limits::cassandra_threads), bridge::cql_close) {
  if (driver_) return;
  throw std::runtime_error(
      "this binary was built without Cassandra support; run `scripts/setup rust`, then "
      "`scripts/build`");
}

void CqlSession::interrupt() {
  bridge::cql_interrupt(driver_.get());
}

// During an outage one thread tries again, and the others are not kept waiting for it.
void CqlSession::connect() {
  if (is_connected_) return;
  std::unique_lock turn(connecting_, std::try_to_lock);
  if (!turn) {
    require_no_outage();
    turn.lock();
  }
  if (is_connected_) return;
  if (const std::lock_guard lock(state_mutex_); SteadyClock::now() < reconnect_at_) {
    throw StoreUnavailable(outage_);
  }
  std::vector<bridge::Bytes> nodes;
  std::ranges::transform(settings_.nodes, std::back_inserter(nodes), bytes_of);
  const bridge::Settings given{{nodes.data(), nodes.size()},
                               bytes_of(settings_.datacenter),
                               bytes_of(settings_.user),
                               bytes_of(settings_.password),
                               bytes_of(settings_.ca_file),
                               bytes_of(settings_.certificate_file),
                               bytes_of(settings_.key_file),
                               static_cast<std::uint64_t>(settings_.timeout.count()),
                               settings_.tls};
  Outcome outcome;
  bridge::cql_connect(driver_.get(), &given, Outcome::into(&outcome));
  if (outcome.code != bridge::succeeded) {
    begin_outage("Cannot connect to Cassandra: " + outcome.answer.values);
  }
  const Datacenter local = local_among(outcome.answer.values);
  const std::lock_guard lock(state_mutex_);
  local_ = local;
  if (!std::exchange(outage_, "").empty()) spdlog::info("Cassandra answers again");
  is_connected_ = true;
}

void CqlSession::require_no_outage() {
  const std::lock_guard lock(state_mutex_);
  if (!outage_.empty()) throw StoreUnavailable(outage_);
}

CqlSession::Datacenter CqlSession::local_among(const std::string& datacenters) {
  std::map<std::string, int> nodes;
  for (WireReader names(datacenters); !names.is_done();) {
    if (const auto name = names.value()) ++nodes[std::string(*name)];
  }
  if (nodes.empty()) begin_outage("Cassandra has not told which nodes it has");
  const bool is_implied = settings_.datacenter.empty() && nodes.size() == 1;
  const auto local = is_implied ? nodes.begin() : nodes.find(settings_.datacenter);
  if (local != nodes.end()) return {local->first, local->second};
  std::string message = "--cassandra-datacenter must name the local one of:";
  for (const auto& datacenter : nodes) message += ' ' + datacenter.first;
  begin_outage(message);
}

void CqlSession::begin_outage(const std::string& message) {
  const std::lock_guard lock(state_mutex_);
  is_connected_ = false;
  outage_ = message;
  reconnect_at_ = SteadyClock::now() + limits::cassandra_reconnect_pause;
  throw StoreUnavailable(message);
}

void CqlSession::fail(const Outcome& outcome, Consistency consistency) {
  const std::string& message = outcome.answer.values;
  if (outcome.code == bridge::unanswered) begin_outage("Cassandra does not answer: " + message);
  if (outcome.required == 0) throw StoreUnavailable("Cassandra refused the request: " + message);
  throw StoreUnavailable(fmt::format("Too few Cassandra replicas for {}: {} needed, {} {}",
                                     name_of(consistency), outcome.required, outcome.alive,
                                     outcome.code == unavailable ? "alive" : "answered in time"));
}

CqlSession::Datacenter CqlSession::local_datacenter() {
  connect();
  const std::lock_guard lock(state_mutex_);
  return local_;
}

bool CqlSession::define(const std::string& cql) {
  connect();
  Outcome outcome;
  bridge::cql_define(driver_.get(), bytes_of(cql), Outcome::into(&outcome));
  if (outcome.code == already_exists) return false;
  if (outcome.code != bridge::succeeded) fail(outcome, Consistency::one);
  return true;
}

CqlSession::Prepared CqlSession::prepare(const std::string& cql) {
  connect();
  Outcome outcome;
  Prepared prepared(bridge::cql_prepare(driver_.get(), bytes_of(cql), settings_.timeout.count(),
                                        Outcome::into(&outcome)),
                    bridge::cql_forget);
  if (!prepared) fail(outcome, Consistency::one);
  return prepared;
}

std::vector<CqlSession::Outcome> CqlSession::send(std::span<const CqlRequest> requests,
                                                  std::span<const std::size_t> chosen,
                                                  Consistency consistency) {
  std::vector<bridge::Statement> statements;
  for (const std::size_t index : chosen) {
    for (const CqlStatement& statement : requests[index].statements) {
      statements.push_back({statement.prepared, bytes_of(statement.values)});
    }
  }
  std::vector<bridge::Request> sent;
  sent.reserve(chosen.size());
  const bridge::Statement* next = statements.data();
  const std::int16_t serial = serial_level_number(consistency);
  for (const std::size_t index : chosen) {
    const CqlRequest& request = requests[index];
    const bool is_serial = request.kind == CqlRequest::Kind::serial_read;
    sent.push_back({{next, request.statements.size()},
                    bytes_of(request.paging_state),
                    static_cast<std::int32_t>(request.page_rows),
                    is_serial ? static_cast<std::uint16_t>(serial) : level_number(consistency),
                    serial,
                    request.kind != CqlRequest::Kind::lightweight_transaction});
    next += request.statements.size();
  }
  std::vector<Outcome> outcomes(sent.size() + 1);
  bridge::cql_execute(driver_.get(), {sent.data(), sent.size()}, limits::cassandra_requests_at_once,
                      Outcome::into(outcomes.data()));
  if (outcomes.back().code != not_sent) fail(outcomes.back(), consistency);
  return outcomes;
}

std::vector<CqlAnswer> CqlSession::run(std::span<const CqlRequest> requests,
                                       Consistency consistency) {
  std::vector<CqlAnswer> answers(requests.size());
  std::vector<std::size_t> open(requests.size());
  std::iota(open.begin(), open.end(), 0);
  SteadyClock::time_point give_up_at = SteadyClock::time_point::max();
  for (int tries = 1; !open.empty(); ++tries) {
    connect();
    std::vector<Outcome> outcomes = send(requests, open, consistency);
    give_up_at = std::min(give_up_at, SteadyClock::now() + settings_.timeout);
    const bool may_retry = tries < limits::cassandra_tries && SteadyClock::now() < give_up_at;
    std::vector<std::size_t> again;
    for (std::size_t i = 0; i < open.size(); ++i) {
      Outcome& outcome = outcomes[i];
      if (outcome.code == bridge::succeeded) {
        answers[open[i]] = std::move(outcome.answer);
      } else if (outcome.code != not_sent && !(outcome.may_pass() && may_retry)) {
        fail(outcome, consistency);
      } else if (outcome.code != not_sent &&
                 requests[open[i]].kind == CqlRequest::Kind::lightweight_transaction) {
        answers[open[i]].is_in_doubt = true;
      } else {
        again.push_back(open[i]);
      }
    }
    open = std::move(again);
    if (open.empty()) break;
    spdlog::warn("{} requests to Cassandra were not answered in time; trying again", open.size());
    std::this_thread::sleep_for(tries * limits::cassandra_retry_pause);
  }
  return answers;
}

std::string CqlSession::ask(const std::string& cql,
                            std::initializer_list<std::string_view> arguments) {
  const Prepared query = prepare(cql);
  WireWriter values;
  for (const std::string_view argument : arguments) values.value(argument);
  const CqlRequest request{.statements = {{query.get(), values.bytes}}};
  return run({&request, 1}, Consistency::one)[0].values;
}

const bridge::Prepared* PreparedStatements::operator[](const std::string& cql) {
  {
    const std::lock_guard lock(mutex_);
    if (const auto known = known_.find(cql); known != known_.end()) return known->second.get();
  }
  CqlSession::Prepared prepared = session_.prepare(cql);
  const std::lock_guard lock(mutex_);
  return known_.try_emplace(cql, std::move(prepared)).first->second.get();
}

}  // namespace ordercast::tables
