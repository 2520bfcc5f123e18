#include "actors/runtime/census.hpp"

#include <algorithm>
#include <stdexcept>

namespace ordercast {

ActorKind::Enrolment::Enrolment(ActorKind& kind, std::string id)
    : probe(std::make_shared<Probe>(kind, std::move(id))) {
  Place place{std::hash<std::string_view>()(probe->id), probe};
  const std::lock_guard lock(kind.mutex_);
  if (kind.free_places_.empty()) {
    place_ = kind.places_.size();
    kind.places_.push_back(std::move(place));
  } else {
    place_ = kind.free_places_.back();
    kind.free_places_.pop_back();
    kind.places_[place_] = std::move(place);
  }
}

ActorKind::Enrolment::~Enrolment() {
  ActorKind& kind = probe->kind;
  const std::lock_guard lock(kind.mutex_);
  kind.places_[place_] = {};
  kind.free_places_.push_back(place_);
}

// A few at a time, so that a long list does not keep an actor from starting.
void ActorKind::for_each_place(const auto& visit) const {
  constexpr std::size_t places_per_lock = 256;
  for (std::size_t next = 0;;) {
    const std::lock_guard lock(mutex_);
    const std::size_t end = std::min(next + places_per_lock, places_.size());
    if (next == end) return;
    for (; next < end; ++next) {
      if (places_[next].probe) visit(places_[next]);
    }
  }
}

SharedProbe ActorKind::find(std::string_view id) const {
  const std::size_t id_hash = std::hash<std::string_view>()(id);
  SharedProbe found;
  for_each_place([&](const Place& place) {
    if (place.id_hash == id_hash && place.probe->id == id) found = place.probe;
  });
  return found;
}

void ActorKind::for_each(const std::function<void(const SharedProbe&)>& visit) const {
  for_each_place([&](const Place& place) { visit(place.probe); });
}

ActorKind& Census::kind(std::string_view name, ActorRole role) {
  const std::lock_guard lock(mutex_);
  if (ActorKind* known = find_kind(name)) return *known;
  if (kinds_.size() == limits::actor_kinds) throw std::logic_error("too many kinds of actor");
  return kinds_.emplace_back(name, role, kinds_.size() + 1);
}

ActorKind* Census::find_kind(std::string_view name) {
  const std::lock_guard lock(mutex_);
  const auto known = std::ranges::find(kinds_, name, &ActorKind::name);
  return known != kinds_.end() ? &*known : nullptr;
}

std::vector<ActorKind*> Census::kinds() {
  const std::lock_guard lock(mutex_);
  std::vector<ActorKind*> kinds;
  for (ActorKind& kind : kinds_) kinds.push_back(&kind);
  return kinds;
}

SharedProbe Census::system_probe(std::string_view kind_name, const std::string& id) {
  const std::lock_guard lock(mutex_);
  ActorKind& its_kind = kind(kind_name, ActorRole::system);
  if (SharedProbe known = its_kind.find(id)) return known;
  return system_actors_.emplace_back(its_kind, id).probe;
}

}  // namespace ordercast
