#include "actors/inspection/watchman.hpp"

#include "persistence/inspection/alarms.hpp"

namespace ordercast {

void Watchman::on(messages::Patrol again) {
  try {
    database_.forget_if_closed();
    std::vector<ReaderProgress> readers = reader_progress(database_);
    watched_.pulse.set_readers(readers);
    if (watched_.core.is_writer()) settle_alarms(std::move(readers));
    is_blind_ = false;
  } catch (const std::exception& error) {
    if (!std::exchange(is_blind_, true)) spdlog::warn("alarms wait: {}", error.what());
  }
  tell_after(limits::sample_interval, self_.handle(), again);
}

// Nothing waits for the commands: one that is lost is sent again on the next patrol.
void Watchman::settle_alarms(std::vector<ReaderProgress> readers) {
  TroubleFinder::Observation now{std::move(readers), endpoints_with_dead_letters(database_)};
  for (const ActorKind* kind : watched_.census.kinds()) {
    now.restarts[kind->name] = kind->counts.restarts;
  }
  for (const OperatorAlarm& alarm : raised_alarms(database_)) now.raised.insert(alarm.id);
  alarms_ = std::ssize(now.raised);

  const std::map<AlarmId, RaiseAlarm> troubles = finder_.observe(now);
  for (const auto& [id, raise] : troubles) {
    if (now.raised.contains(id)) continue;
    spdlog::info("raising the alarm {}: {}", id.text(), raise.detail.text());
    watched_.core.submit({.command = raise});
  }
  for (const AlarmId& id : now.raised) {
    if (!troubles.contains(id)) watched_.core.submit({.command = ClearAlarm{id}});
  }
}

}  // namespace ordercast
