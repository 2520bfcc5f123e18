#pragma once

#include <boost/describe.hpp>

#include "domain/aggregates.hpp"
#include "persistence/forms/aggregates/alarm.hpp"
#include "persistence/forms/aggregates/inventory.hpp"
#include "persistence/forms/aggregates/notification.hpp"
#include "persistence/forms/aggregates/order.hpp"
#include "persistence/forms/aggregates/payment.hpp"

// The stored names of the domain's events, and of its fields and enumerators in their order of
// declaration, in one file for each aggregate. Stored data depends on them: a field may be added as
// an optional; anything else needs a migration.
namespace ordercast {

// clang-format off
BOOST_DESCRIBE_ENUM(Refusal, not_found, superseded, out_of_stock, unknown_sku, on_hand_changed,
    on_hand_out_of_range, too_many_locations, too_few_to_transfer, order_not_confirmed,
    order_closed, order_not_paid, order_not_shipped, order_already_paid, order_already_shipped,
    payment_in_progress, unknown_line, quantity_exceeded, total_out_of_range, amount_mismatch,
    refund_exceeds_capture, payment_not_authorized, authorization_lapsed,
    capture_exceeds_authorization)
// clang-format on

}  // namespace ordercast
