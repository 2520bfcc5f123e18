#include "actors/inspection/trouble_finder.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "persistence/forms/descriptions.hpp"
#include "persistence/forms/json_form.hpp"

namespace ordercast {
namespace {

constexpr std::int64_t harmless_lag = 1'000;
constexpr std::size_t lag_seconds = 30;
constexpr std::int64_t restarts_in_a_loop = 5;
constexpr std::size_t restart_seconds = 300;

AlarmId alarm_id(AlarmKind kind, const std::string& subject) {
  return AlarmId(fmt::format("{}:{}", enum_name(kind), subject));
}

void extend(std::deque<std::int64_t>& values, std::int64_t value, std::size_t seconds) {
  values.push_back(value);
  if (values.size() > seconds + 1) values.pop_front();
}

bool has_kept_growing(const std::deque<std::int64_t>& lags) {
  return lags.size() > lag_seconds && std::ranges::min(lags) > harmless_lag &&
         lags.front() < lags[lag_seconds / 2] && lags[lag_seconds / 2] < lags.back();
}

}  // namespace

std::map<AlarmId, RaiseAlarm> TroubleFinder::observe(const Observation& now) {
  std::map<AlarmId, RaiseAlarm> troubles;
  const auto add = [&](AlarmKind kind, const std::string& subject, const std::string& detail) {
    const AlarmId id = alarm_id(kind, subject);
    troubles.emplace(id, RaiseAlarm{id, kind, Label(subject), Note(detail)});
  };
  for (const std::string& endpoint : now.endpoints_with_dead_letters) {
    add(AlarmKind::dead_letter, endpoint, "An event was given up on. Replay or discard it.");
  }

  Series earlier_lags = std::exchange(lags_, {});
  for (const ReaderProgress& reader : now.readers) {
    std::deque<std::int64_t>& lags = lags_[reader.name] = std::move(earlier_lags[reader.name]);
    extend(lags, reader.lag, lag_seconds);
    const bool is_raised = now.raised.contains(alarm_id(AlarmKind::growing_lag, reader.name));
    if (is_raised ? reader.lag > harmless_lag : has_kept_growing(lags)) {
      add(AlarmKind::growing_lag, reader.name,
          fmt::format("The reader is {} events behind, and losing ground.", reader.lag));
    }
  }

  for (const auto& [kind, total] : now.restarts) {
    std::deque<std::int64_t>& totals = restarts_.try_emplace(kind, 1, 0).first->second;
    extend(totals, total, restart_seconds);
    if (const std::int64_t lately = total - totals.front(); lately >= restarts_in_a_loop) {
      add(AlarmKind::restart_loop, kind,
          fmt::format("Actors of this kind have restarted {} times within five minutes.", lately));
    }
  }
  return troubles;
}

}  // namespace ordercast
