#pragma once

#include <array>
#include <list>
#include <string_view>

#include "actors/runtime/limits.hpp"
#include "actors/runtime/probe.hpp"

namespace ordercast {

enum class ActorRole { aggregate, system };

// The probes of one kind of actor, and its totals since the process started. Safe to use from any
// thread.
class ActorKind {
 public:
  ActorKind(std::string_view name, ActorRole role, std::size_t number)
      : name(name), role(role), number(number) {}

  const std::string name;
  const ActorRole role;
  // From 1.
  const std::size_t number;

  struct Counts {
    std::atomic<std::int64_t> actors, mailbox, busy_ns, restarts;
    // Messages by the number of the sender's kind, where 0 stands for outside.
    std::array<std::atomic<std::int64_t>, limits::actor_kinds + 1> from;
  } counts;

  // Lists a probe for as long as it lives.
  class Enrolment {
   public:
    Enrolment(ActorKind& kind, std::string id);
    Enrolment(const Enrolment&) = delete;
    ~Enrolment();

    const SharedProbe probe;

   private:
    std::size_t place_;
  };

  // Null if there is none.
  SharedProbe find(std::string_view id) const;
  // In no particular order. `visit` must be quick.
  void for_each(const std::function<void(const SharedProbe&)>& visit) const;

 private:
  // Actors start and end far more often than one is looked for, so there is no index.
  struct Place {
    std::size_t id_hash;
    SharedProbe probe;
  };

  void for_each_place(const auto& visit) const;

  mutable std::mutex mutex_;
  std::vector<Place> places_;
  std::vector<std::size_t> free_places_;
};

// Every actor of one runtime, by kind. Safe to use from any thread.
class Census {
 public:
  // Adds the kind if it is new.
  ActorKind& kind(std::string_view name, ActorRole role);
  // Null if there is none.
  ActorKind* find_kind(std::string_view name);
  // By their numbers.
  std::vector<ActorKind*> kinds();

  // The probe outlives the actor and passes to its successor, which so inherits its history.
  SharedProbe system_probe(std::string_view kind_name, const std::string& id);

 private:
  std::recursive_mutex mutex_;
  std::list<ActorKind> kinds_;
  std::list<ActorKind::Enrolment> system_actors_;
};

}  // namespace ordercast
