#include "actors/inspection/historian.hpp"

#include "actors/inspection/actor_list.hpp"
#include "persistence/forms/json_form.hpp"
#include "persistence/inspection/history.hpp"

namespace ordercast {

void Historian::on(messages::RecordSamples again) {
  try {
    database_.forget_if_closed();
    const Interval interval = watched_.pulse.latest(Pulse::longest_interval);
    // A standby's system actors have the ids of the writer's, and would overwrite them.
    record_samples(
        tables_, database_, interval.service(), interval.kinds(),
        interval.end->is_writer ? notable_actors(interval.end->time) : std::vector<ActorState>());
  } catch (const std::exception& error) {
    spdlog::warn("the history has a gap: {}", error.what());
  }
  tell_after(limits::history_interval, self_.handle(), again);
}

// More often than the samples: thousands of rows at once would take a core from the orders for
// long enough to show in their latency.
void Historian::on(messages::RecordCommits again) {
  try {
    database_.forget_if_closed();
    const std::vector<CommitRecord> commits = watched_.vitals.unrecorded_commits();
    record_commits(tables_, database_, commits);
    watched_.vitals.forget_commits(commits.size());
    tell_after(limits::sample_interval, self_.handle(), again);
  } catch (const std::exception& error) {
    spdlog::warn("the history of commits waits: {}", error.what());
    tell_after(limits::history_interval, self_.handle(), again);
  }
}

std::vector<ActorState> Historian::notable_actors(Time now) const {
  std::vector<ActorState> states;
  for (ActorKind* kind : watched_.census.kinds()) {
    const ActorList list = list_actors(
        {.kinds = {kind}, .order = ActorOrder::trouble, .limit = limits::recorded_actors_per_kind});
    for (const auto& [probe, summary] : list.page) {
      states.push_back({kind->name, probe->id, now, enum_name(summary.status), summary.version,
                        summary.mailbox, summary.rate, summary.restarts});
      if (summary.has_error) {
        // An error may quote damaged bytes, which a text column would refuse.
        const Json text = probe->details().last_error->text;
        states.back().last_error =
            parse_json(text.dump(-1, ' ', false, Json::error_handler_t::replace));
      }
    }
  }
  return states;
}

}  // namespace ordercast
