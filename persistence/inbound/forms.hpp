#pragma once

#include <boost/describe.hpp>

#include "domain/inbound/facts.hpp"

namespace ordercast {

BOOST_DESCRIBE_ENUM(InboundStatus, waiting, applied, stale, refused, dismissed, stored)
BOOST_DESCRIBE_STRUCT(PaymentSettled, (), (order_id, currency, amount))
BOOST_DESCRIBE_STRUCT(PaymentFailed, (), (order_id, reason))
BOOST_DESCRIBE_STRUCT(ParcelDelivered, (), (order_id))
BOOST_DESCRIBE_STRUCT(StockReceived, (), (sku, location, quantity))
BOOST_DESCRIBE_STRUCT(StockCounted, (), (sku, location, on_hand))

}  // namespace ordercast
