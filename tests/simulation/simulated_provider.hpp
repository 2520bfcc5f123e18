#pragma once

#include "actors/core/payment_gateway.hpp"
#include "tests/simulation/simulated_database.hpp"

namespace ordercast::test {

// A provider that acts once for each idempotency key, and keeps its own books. Calls arrive in any
// order, and either half of an exchange may be lost.
class SimulatedProvider final : public PaymentGateway {
 public:
  struct Account {
    std::int64_t authorized = 0;
    std::int64_t kept = 0;
  };

  explicit SimulatedProvider(SimulatedDatabase& database) : database_(database) {}

  void call(const ProviderCall& call, Done done) override;
  bool is_idle() const { return under_way_.empty(); }
  void answer_one();

  // Over all of the order's payments.
  Account account_of(const std::string& order_id) const;

 private:
  bool carry_out(const ProviderCall& call);

  SimulatedDatabase& database_;
  Fate& fate_ = database_.fate;
  std::vector<std::pair<ProviderCall, Done>> under_way_;
  // By idempotency key, with whether it was approved.
  std::map<std::string, std::pair<ProviderCall, bool>> answered_;
  // By order and payment.
  std::map<std::string, std::map<std::string, Account>> accounts_;
};

}  // namespace ordercast::test
