#pragma once

#include <array>
#include <list>
#include <unordered_map>

#include "actors/core/messages.hpp"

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

  Directory(Self<Handle>, SharedWiring wiring) : wiring_(std::move(wiring)) {}
  ~Directory();

  void on(messages::Route message);
  void on(messages::Echo echo) { tell(wiring_->journal, echo); }
  void on(messages::Tick);

 private:
  struct Resident {
    std::string id;
    messages::AggregateActor actor;
    std::shared_ptr<const void> pin;
    Time last_used;
  };

  // The actors of one kind, least recently used first.
  struct Residents {
    std::list<Resident> by_age;
    std::unordered_map<std::string_view, std::list<Resident>::iterator> by_id;

    // Passes over an actor that is in use.
    void stop_oldest(Time now);
  };

  Resident& resident_for(const Step& step, Time now);

  SharedWiring wiring_;
  std::array<Residents, kind_count> residents_;
};

}  // namespace ordercast
