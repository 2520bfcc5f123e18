#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "domain/decision.hpp"
#include "domain/values/id.hpp"
#include "domain/values/text.hpp"
#include "domain/values/time.hpp"

namespace ordercast {

enum class Topic { confirmed, shipped, refunded };

struct RequestNotification {
  EventId notification_id;
  OrderId order_id;
  CustomerId customer_id;
  Topic topic;
};

struct NotificationRequested {
  EventId notification_id;
  OrderId order_id;
  CustomerId customer_id;
  Topic topic;
};

// One message to a customer. It has the id of the event that it tells of, so however often that
// event is read, the message is requested once. Its words and its recipient are stored beside it.
struct Notification {
  using Command = std::variant<RequestNotification>;
  using Event = std::variant<NotificationRequested>;
  static constexpr std::string_view kind = "notification";

  EventId id;
  OrderId order_id;
  Topic topic;

  static Decision<Event> decide(const Notification* notification, const Command& command, Time) {
    if (notification != nullptr) return Refusal::superseded;
    const auto& request = std::get<RequestNotification>(command);
    return NotificationRequested{request.notification_id, request.order_id, request.customer_id,
                                 request.topic};
  }

  static void evolve(std::optional<Notification>& notification, const Event& event, Time) {
    const auto& requested = std::get<NotificationRequested>(event);
    notification = {requested.notification_id, requested.order_id, requested.topic};
  }

  static std::string id_in(const auto& message) { return message.notification_id.text(); }
  static std::string ordering_key_in(const auto& event) { return event.order_id.text(); }
};

}  // namespace ordercast
