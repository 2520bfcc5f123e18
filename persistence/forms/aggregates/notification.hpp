#pragma once

#include <boost/describe.hpp>

#include "domain/notification/notification.hpp"
#include "persistence/forms/event_type.hpp"

namespace ordercast {

// clang-format off
BOOST_DESCRIBE_ENUM(Topic, confirmed, shipped, refunded)
BOOST_DESCRIBE_STRUCT(Notification, (), (id, order_id, topic))
BOOST_DESCRIBE_STRUCT(NotificationRequested, (), (notification_id, order_id, customer_id, topic))

template <> inline constexpr EventType event_type<NotificationRequested>{"notification.requested", Audience::published};
// clang-format on

}  // namespace ordercast
