#include "actors/core/directory.hpp"

#include "actors/core/aggregate_shell.hpp"

namespace ordercast {
namespace {

// A SKU is asked again and again; an order or payment is asked a few times, minutes apart.
std::size_t most_resident(Kind kind) {
  return kind == kind_of<InventoryItem> ? limits::resident_skus : limits::resident_others_per_kind;
}

}  // namespace

// Actors that wait for one another's flows would otherwise keep one another alive.
Directory::~Directory() {
  for (const Residents& residents : residents_) {
    for (const Resident& resident : residents.by_age) {
      if (resident.pin.use_count() > 1) caf::anon_send_exit(resident.actor, caf::exit_reason::kill);
    }
  }
}

void Directory::on(messages::Route message) {
  const Time now = wiring_->clock();
  for (Step& step : message.steps) {
    const Resident& resident = resident_for(step, now);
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

Directory::Resident& Directory::resident_for(const Step& step, Time now) {
  auto& [by_age, by_id] = residents_.at(step.target.kind);
  if (const auto known = by_id.find(step.target.id); known != by_id.end()) {
    by_age.splice(by_age.end(), by_age, known->second);
    by_age.back().last_used = now;
    return by_age.back();
  }
  // Two for one, so that the count comes back down after a burst in which all were in use.
  for (int i = 0; i < 2 && by_age.size() >= most_resident(step.target.kind); ++i) {
    residents_.at(step.target.kind).stop_oldest(now);
  }

  using Origin = AggregateShell::Origin;
  const Origin origin = step.command && is_creation(*step.command) ? Origin::fresh : Origin::stored;
  const auto actor = spawn_actor<AggregateShell>(wiring_->system, wiring_, origin);
  if (origin == Origin::stored) tell(wiring_->loader, messages::Load{step.target, actor});
  by_age.push_back({step.target.id, actor, std::make_shared<const char>(), now});
  by_id.emplace(by_age.back().id, std::prev(by_age.end()));
  return by_age.back();
}

void Directory::Residents::stop_oldest(Time now) {
  Resident& oldest = by_age.front();
  if (oldest.pin.use_count() > 1) {
    oldest.last_used = now;
    return by_age.splice(by_age.end(), by_age, by_age.begin());
  }
  // CAF ends an actor when its last handle goes.
  by_id.erase(oldest.id);
  by_age.pop_front();
}

}  // namespace ordercast
