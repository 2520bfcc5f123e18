#include "tests/simulation/simulated_provider.hpp"

#include <algorithm>

namespace ordercast::test {

void SimulatedProvider::call(const ProviderCall& call, Done done) {
  const std::string payment = call.payment_id.text();
  const auto queued = std::ranges::count_if(database_.outbox, [&](const SharedEvent& event) {
    return event->type == "payment.call_queued" && event->aggregate_id == payment;
  });
  fate_.require(queued >= call.number, "call {} was made before it was committed",
                call.idempotency_key());
  under_way_.emplace_back(call, std::move(done));
}

void SimulatedProvider::answer_one() {
  const auto [call, done] = fate_.draw(under_way_);
  if (fate_.strikes("lost provider call", 6)) return done(std::nullopt);
  const auto [known, is_new] = answered_.try_emplace(call.idempotency_key(), call, false);
  auto& [first, is_approved] = known->second;
  if (is_new) is_approved = carry_out(call);
  fate_.require(first.operation == call.operation && first.amount == call.amount,
                "the key {} was used for two calls", call.idempotency_key());
  if (fate_.strikes("lost provider reply", 6)) return done(std::nullopt);
  done(ProviderAnswer{.approved = is_approved});
}

bool SimulatedProvider::carry_out(const ProviderCall& call) {
  Account& account = accounts_[call.order_id.text()][call.payment_id.text()];
  const std::int64_t amount = call.amount.count();
  const std::string key = call.idempotency_key();
  if (call.operation == ProviderOperation::charge) {
    fate_.require(call.number == 1, "{} is a second charge", key);
    if (fate_.one_in(5)) return false;
    (call.capture == CaptureMode::manual ? account.authorized : account.kept) += amount;
  } else if (call.operation == ProviderOperation::capture) {
    fate_.require(amount <= std::exchange(account.authorized, 0), "{} captures too much", key);
    account.kept += amount;
  } else if (call.operation == ProviderOperation::refund) {
    fate_.require((account.kept -= amount) >= 0, "{} refunds too much", key);
  } else {
    account.authorized = 0;
  }
  return true;
}

SimulatedProvider::Account SimulatedProvider::account_of(const std::string& order_id) const {
  Account sum;
  if (!accounts_.contains(order_id)) return sum;
  for (const auto& [payment, account] : accounts_.at(order_id)) {
    sum = {sum.authorized + account.authorized, sum.kept + account.kept};
  }
  return sum;
}

}  // namespace ordercast::test
