#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "actors/core/key_filter.hpp"
#include "actors/core/messages.hpp"

namespace ordercast {

// Lets each request in once, however often it is sent, and gives out the answers.
//
// A key is held here from before it is looked up until its flow is committed, so there is no
// moment at which neither the desk nor the database knows of it.
class FrontDesk {
 public:
  using Handle = messages::FrontDeskActor;
  static constexpr const char* name = "front_desk";

  FrontDesk(Self<Handle>, SharedWiring wiring) : wiring_(std::move(wiring)) {}

  void on(messages::Submit message);
  void on(messages::KeysFound message);
  void on(const messages::KeysListed& message) { stored_keys_.add_page(message.keys); }
  void on(messages::FlowsCommitted message);
  void on(messages::FlowHeld message);
  void on(messages::Tick);

  void report(SelfReport& report) const {
    report.gauges = {{"keys_in_flight", std::ssize(in_flight_)},
                     {"keys_to_look_up", std::ssize(to_look_up_) + std::ssize(being_looked_up_)}};
  }

 private:
  struct KeyInFlight {
    // They wait for its answer, unless that waits for a pause to end.
    std::vector<SharedFlow> repeats;
    bool is_held = false;
  };

  void admit(SharedFlow flow);
  void look_up_keys();
  void release_key(const std::string& key, const std::string& fingerprint, const Answer* answer);

  SharedWiring wiring_;
  std::unordered_map<std::string, KeyInFlight> in_flight_;
  KeyFilter stored_keys_;
  int ticks_without_key_ = 0;
  std::vector<SharedFlow> to_look_up_;
  std::vector<SharedFlow> being_looked_up_;
};

}  // namespace ordercast
