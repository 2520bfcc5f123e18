#pragma once

#include <array>
#include <string_view>

#include "actors/core/payment_gateway.hpp"
#include "web/net/event_loop.hpp"

namespace ordercast {

// A provider that moves no money. The payment method says how it behaves.
class SandboxGateway : public PaymentGateway {
 public:
  static constexpr std::array<std::string_view, 4> payment_methods{"ok", "declined", "slow",
                                                                   "lost_reply"};

  explicit SandboxGateway(EventLoop& loop) : loop_(loop) {}

  void call(const ProviderCall& call, Done done) override;

 private:
  EventLoop& loop_;
};

}  // namespace ordercast
