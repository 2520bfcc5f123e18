#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "domain/payment/provider.hpp"

namespace ordercast {

// The way to one payment provider.
class PaymentGateway {
 public:
  // No answer means that the outcome is unknown.
  using Done = std::function<void(std::optional<ProviderAnswer>)>;

  virtual ~PaymentGateway() = default;

  // Must not block. Calls `done` once, from any thread.
  virtual void call(const ProviderCall& call, Done done) = 0;
};

using PaymentGateways = std::map<Provider, std::shared_ptr<PaymentGateway>>;

}  // namespace ordercast
