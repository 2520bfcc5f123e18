#pragma once

#include "actors/core/core.hpp"
#include "actors/outbox/subscriber.hpp"
#include "domain/notification/templates.hpp"

namespace ordercast {

// The subscriber that words the customer's message when an order with contact details is
// confirmed, shipped or refunded, and publishes notification.requested for a gateway to send.
SubscriberSettings notifier(Core& core, const std::string& database_url,
                            MessageTemplates templates);

}  // namespace ordercast
