#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "domain/alarm/operator_alarm.hpp"
#include "persistence/outbox/outbox.hpp"

namespace ordercast {

// Decides which alarms should stand, from one observation a second.
class TroubleFinder {
 public:
  struct Observation {
    std::vector<ReaderProgress> readers;
    std::vector<std::string> endpoints_with_dead_letters;
    // By kind of actor, since the process started.
    std::map<std::string, std::int64_t> restarts;
    std::set<AlarmId> raised;
  };

  std::map<AlarmId, RaiseAlarm> observe(const Observation& now);

 private:
  // The latest values of each subject, oldest first.
  using Series = std::map<std::string, std::deque<std::int64_t>>;

  Series lags_;
  Series restarts_;
};

}  // namespace ordercast
