#include "app/service/retention_sweeper.hpp"

#include <algorithm>
#include <condition_variable>
#include <mutex>

#include "persistence/outbox/retention.hpp"
#include "persistence/system/clock.hpp"
#include "persistence/system/log.hpp"

namespace ordercast {
namespace {

using namespace std::chrono_literals;

// False if the service stops meanwhile.
bool rest(const std::stop_token& stop, std::chrono::nanoseconds time) {
  std::mutex unshared;
  std::unique_lock lock(unshared);
  std::condition_variable_any().wait_for(lock, stop, time, [] { return false; });
  return !stop.stop_requested();
}

// It rests as long as each step took, so a sweep of years of events leaves room for orders.
void sweep_events(const std::stop_token& stop, Database& database, Time older_than) {
  const auto repeat = [&](const std::function<bool()>& step) {
    for (auto start = std::chrono::steady_clock::now(); !stop.stop_requested() && step();
         start = std::chrono::steady_clock::now()) {
      rest(stop, std::chrono::steady_clock::now() - start);
    }
  };
  repeat([&] { return advance_horizon(database, older_than); });
  std::optional<Position> next = 0;
  repeat([&] { return (next = delete_unneeded_events(database, *next)).has_value(); });
}

}  // namespace

RetentionSweeper::RetentionSweeper(const std::string& database_url, double days) {
  constexpr double most_days = 36'500;
  if (std::isnan(days) || days < 0 || days > most_days) {
    throw std::runtime_error("--event-retention-days must be from 0, which keeps all, to 36500");
  }
  if (days == 0) return;
  const auto retention = duration_cast<Time::duration>(days * 24h);
  thread_ = std::jthread([database_url, retention](const std::stop_token& stop) {
    Database database(database_url);
    do {
      try {
        database.forget_if_closed();
        sweep_events(stop, database, system_time() - retention);
      } catch (const std::exception& error) {
        spdlog::warn("old events will be removed later: {}", error.what());
      }
    } while (rest(stop, std::clamp<Time::duration>(retention / 24, 200ms, 1h)));
  });
}

}  // namespace ordercast
