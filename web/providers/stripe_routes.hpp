#pragma once

#include "web/api/api.hpp"
#include "web/providers/stripe_gateway.hpp"

namespace ordercast {

// Stripe's webhook, and the way to a payment's client secret. `stripe` may be null.
Routes stripe_routes(const Api& api, StripeGateway* stripe);

}  // namespace ordercast
