#include "actors/core/directory.hpp"

namespace ordercast {
namespace {

// A SKU is asked again and again; an order or payment is asked a few times, minutes apart.
std::size_t most_resident(Kind kind) {
  return kind == kind_of<InventoryItem> ? limits::resident_skus : limits::resident_others_per_kind;
}

}  // namespace

using Origin = AggregateShell::Origin;

Directory::Directory(Self<Handle>, SharedWiring wiring) : wiring_(std::move(wiring)) {
  for (Kind kind = 0; kind < kind_count; ++kind) {
    residents_.at(kind).kind =
        &census_of(wiring_->system).kind(name_of(kind), ActorRole::aggregate);
  }
}

// Actors that wait for one another's flows would otherwise keep one another alive.
Directory::~Directory() {
  for (const Residents& residents : residents_) {
    for (const Resident& resident : residents.by_age) {
      if (resident.is_in_use()) caf::anon_send_exit(resident.actor, caf::exit_reason::kill);
    }
  }
}

void Directory::on(messages::Route message) {
  const Time now = wiring_->clock();
  for (Step& step : message.steps) {
    const bool is_fresh = step.command && is_creation(*step.command);
    const Resident& resident =
        resident_for(step.target, is_fresh ? Origin::fresh : Origin::stored, now);
    step.pin = resident.pin;
    tell(resident.actor, messages::Run{std::move(step)});
  }
}

void Directory::on(messages::Tick) {
  const Time now = wiring_->clock();
  for (Residents& residents : residents_) {
    while (!residents.by_age.empty() &&
           now - residents.by_age.front().last_used > limits::aggregate_idle_time) {
      residents.stop_oldest(now);
    }
  }
}

void Directory::on(messages::Attend message) {
  auto& [kind, by_age, by_id] = residents_.at(message.aggregate.kind);
  if (message.errand == Errand::start) {
    resident_for(message.aggregate, Origin::stored, wiring_->clock());
  }
  const auto known = by_id.find(message.aggregate.id);
  if (known == by_id.end()) return message.done->set_value({});
  const auto resident = known->second;
  if (message.errand == Errand::reload) tell(resident->actor, messages::Reload{message.aggregate});
  if (message.errand != Errand::stop || resident->is_in_use()) {
    return message.done->set_value({resident->enrolment.probe, resident->pin});
  }
  by_id.erase(known);
  by_age.erase(resident);
  message.done->set_value({});
}

void Directory::report(SelfReport& report) const {
  report.gauges.clear();
  for (const Residents& residents : residents_) {
    report.gauges.push_back({residents.kind->name.c_str(), std::ssize(residents.by_age)});
  }
}

Directory::Resident& Directory::resident_for(const AggregateRef& aggregate, Origin origin,
                                             Time now) {
  auto& [kind, by_age, by_id] = residents_.at(aggregate.kind);
  if (const auto known = by_id.find(aggregate.id); known != by_id.end()) {
    by_age.splice(by_age.end(), by_age, known->second);
    by_age.back().last_used = now;
    return by_age.back();
  }
  // Two for one, so that the count comes back down after a burst in which all were in use.
  for (int i = 0; i < 2 && by_age.size() >= most_resident(aggregate.kind); ++i) {
    residents_.at(aggregate.kind).stop_oldest(now);
  }

  Resident& resident = by_age.emplace_back(*kind, aggregate.id, now);
  resident.actor =
      spawn_probed<AggregateShell>(wiring_->system, resident.enrolment.probe, wiring_, origin);
  if (origin == Origin::stored) tell(wiring_->loader, messages::Load{aggregate, resident.actor});
  by_id.emplace(resident.id(), std::prev(by_age.end()));
  return resident;
}

void Directory::Residents::stop_oldest(Time now) {
  Resident& oldest = by_age.front();
  if (oldest.is_in_use()) {
    oldest.last_used = now;
    return by_age.splice(by_age.end(), by_age, by_age.begin());
  }
  // CAF ends an actor when its last handle goes.
  by_id.erase(oldest.id());
  by_age.pop_front();
}

}  // namespace ordercast
