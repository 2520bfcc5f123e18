#pragma once

#include <string>
#include <unordered_map>

#include "actors/core/messages.hpp"

namespace ordercast {

// Carries out payments' committed intents, and brings the answers back as commands. It retries
// nothing and may drop a call: a payment that hears no answer asks again at its deadline.
class ProviderCaller {
 public:
  using Handle = messages::ProviderCallerActor;
  static constexpr const char* name = "provider_caller";

  ProviderCaller(Self<Handle> self, SharedWiring wiring, PaymentGateways gateways)
      : self_(self), wiring_(std::move(wiring)), gateways_(std::move(gateways)) {}

  void on(messages::CallProvider message);
  void on(messages::ProviderReplied message);
  void on(messages::Tick);

  void report(SelfReport& report) const {
    report.gauges = {{"calls_in_flight", std::ssize(in_flight_)}};
  }

 private:
  struct OpenCall {
    SharedFlow waiting;
    Time started_at;
  };

  void stop_waiting(SharedFlow& waiting);

  Self<Handle> self_;
  SharedWiring wiring_;
  PaymentGateways gateways_;
  // By idempotency key.
  std::unordered_map<std::string, OpenCall> in_flight_;
};

}  // namespace ordercast
