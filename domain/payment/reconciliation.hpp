#pragma once

#include <optional>
#include <vector>

#include "domain/payment/payment.hpp"

namespace ordercast {

// An event that names the payment, its order, provider and currency, followed by `rest`.
template <class Fact, class... Rest>
Fact fact_about(const Payment& payment, Rest... rest) {
  return {payment.id, payment.order_id, payment.provider, payment.currency, std::move(rest)...};
}

// The events that bring the payment into line with what its provider answered to `intent`.
std::vector<PaymentEvent> reconcile(const Payment& payment, const Intent& intent,
                                    const ProviderAnswer& answer, Time now);

}  // namespace ordercast
