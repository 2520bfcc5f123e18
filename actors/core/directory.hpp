#pragma once

#include <array>
#include <list>

#include <boost/unordered/unordered_flat_map.hpp>

#include "actors/core/aggregate_shell.hpp"

namespace ordercast {

// Finds or starts the actor that a step is for, and stops idle ones.
//
// Each step carries its actor's pin until it is committed. An actor whose pin is held nowhere else
// therefore has an empty mailbox and nothing uncommitted, and only the directory could send it
// another step; so it can be dropped on the spot, and its successor loads the same state.
class Directory {
 public:
  using Handle = messages::DirectoryActor;
  static constexpr const char* name = "directory";

  Directory(Self<Handle>, SharedWiring wiring);
  ~Directory();

  void on(messages::Route message);
  void on(messages::Echo echo) { tell(wiring_->journal, echo); }
  void on(messages::Tick);
  void on(messages::Attend message);

  void report(SelfReport& report) const;

 private:
  struct Resident {
    Resident(ActorKind& kind, const std::string& id, Time now)
        : enrolment(kind, id), last_used(now) {}

    const std::string& id() const { return enrolment.probe->id; }
    bool is_in_use() const { return pin.use_count() > 1; }

    ActorKind::Enrolment enrolment;
    Time last_used;
    messages::AggregateActor actor;
    std::shared_ptr<const void> pin = std::make_shared<const char>();
  };

  // The actors of one kind, least recently used first.
  struct Residents {
    ActorKind* kind;
    std::list<Resident> by_age;
    boost::unordered_flat_map<std::string_view, std::list<Resident>::iterator,
                              std::hash<std::string_view>>
        by_id;

    // Passes over an actor that is in use.
    void stop_oldest(Time now);
  };

  Resident& resident_for(const AggregateRef& aggregate, AggregateShell::Origin origin, Time now);

  SharedWiring wiring_;
  std::array<Residents, kind_count> residents_;
};

}  // namespace ordercast
