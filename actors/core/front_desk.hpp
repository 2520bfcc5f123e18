#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "actors/core/messages.hpp"

namespace ordercast {

// Lets each request in once, however often it is sent, and gives out the answers.
//
// A key is held here from before it is looked up until its flow is committed, so there is no
// moment at which neither the desk nor the database knows of it.
class FrontDesk {
 public:
  using Handle = messages::FrontDeskActor;
  static constexpr const char* name = "front desk";

  FrontDesk(Self<Handle>, SharedWiring wiring) : wiring_(std::move(wiring)) {}

  void on(messages::Submit message);
  void on(messages::KeysFound message);
  void on(messages::FlowsCommitted message);

 private:
  void admit(SharedFlow flow);
  void look_up_keys();
  void release_key(const std::string& key, const std::string& fingerprint, const Answer* answer);

  SharedWiring wiring_;
  // For each key in flight, the repeats that wait for its answer.
  std::unordered_map<std::string, std::vector<SharedFlow>> repeats_;
  std::vector<SharedFlow> to_look_up_;
  std::vector<SharedFlow> being_looked_up_;
};

}  // namespace ordercast
