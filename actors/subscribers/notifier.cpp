#include "actors/subscribers/notifier.hpp"

#include <map>

#include "actors/outbox/submit_all.hpp"
#include "actors/runtime/turn.hpp"
#include "domain/notification/amount_text.hpp"
#include "persistence/forms/event_catalogue.hpp"
#include "persistence/forms/json_form.hpp"
#include "persistence/forms/stored_forms.hpp"
#include "persistence/journal/aggregate_tables.hpp"
#include "persistence/notifications/messages.hpp"
#include "persistence/queries/listings.hpp"
#include "persistence/system/log.hpp"

namespace ordercast {
namespace {

struct Recipient {
  std::string name;
  StoredState order;
};

// By order id, for those of the events' orders that have contact details.
std::map<std::string, Recipient> recipients_of(Database& database, const SharedEvents& events) {
  std::vector<OrderId> orders;
  for (const SharedEvent& event : events) orders.emplace_back(event->ordering_key);
  std::map<std::string, Recipient> recipients;
  std::vector<std::string> reachable;
  for (const OrderDetails& details : load_order_details(database, orders)) {
    if (!details.contact) continue;
    const Json name = parse_json(details.contact->text())["name"];
    reachable.push_back(details.order_id.text());
    recipients[reachable.back()].name = name.is_string() ? name.get<std::string>() : "";
  }
  if (reachable.empty()) return {};
  for (const StoredState& order : load_states(database, kind_of<Order>, reachable)) {
    recipients[order.id].order = order;
  }
  return recipients;
}

std::pair<Topic, MessageFacts> news_in(const Event& event, const Order& order, std::string name) {
  const auto text_of = [](const std::optional<Label>& label) { return label ? label->text() : ""; };
  MessageFacts facts{.order = order.reference ? order.reference->text() : order.id.text(),
                     .order_id = order.id.text(),
                     .name = std::move(name),
                     .amount = amount_text(order.total, order.currency)};
  if (const auto* shipped = leaf_if<OrderShipped>(event)) {
    facts.carrier = text_of(shipped->carrier);
    facts.tracking_number = text_of(shipped->tracking_number);
    return {Topic::shipped, facts};
  }
  if (const auto* refund = leaf_if<PaymentRefunded>(event)) {
    facts.amount = amount_text(refund->amount, refund->currency);
    return {Topic::refunded, facts};
  }
  return {Topic::confirmed, facts};
}

void notify(Core& core, const MessageTemplates& templates, Database& database,
            const SharedEvents& events) {
  const std::map<std::string, Recipient> recipients = recipients_of(database, events);
  std::vector<RenderedMessage> messages;
  std::vector<Request> requests;
  for (const SharedEvent& event : events) {
    const auto recipient = recipients.find(std::string(event->ordering_key));
    if (recipient == recipients.end()) continue;
    try {
      const Snapshot snapshot = recipient->second.order.decode(kind_of<Order>);
      const Order& order = *snapshot.as<Order>();
      const auto [topic, facts] =
          news_in(decode_event(event->type, event->schema_version, event->payload), order,
                  recipient->second.name);
      const EventId id(event->id);
      messages.push_back({order.id, id, templates.render(topic, facts)});
      requests.push_back({.command = RequestNotification{id, order.id, order.customer_id, topic},
                          .traceparent = std::optional<std::string>(event->traceparent),
                          .follows = event});
    } catch (const std::exception& error) {
      // The audit names the damage; waiting for its repair would hold up every other customer.
      const Correlation correlation(event->correlation_id);
      spdlog::error("no notification for event {}: {}", event->position, error.what());
    }
  }
  if (requests.empty()) return;
  store_messages(database, messages);
  submit_all(core, std::move(requests));
}

}  // namespace

SubscriberSettings notifier(Core& core, const std::string& database_url,
                            MessageTemplates templates) {
  // A message must be committed before its event is, so it cannot share the cursor's transaction.
  const auto database = std::make_shared<Database>(database_url);
  return {.name = "notifier",
          .database_url = database_url,
          .types = {std::string(event_type<OrderConfirmed>.name),
                    std::string(event_type<OrderShipped>.name),
                    std::string(event_type<PaymentRefunded>.name)},
          .handle =
              [&core, templates = std::move(templates), database](Database&,
                                                                  const SharedEvents& events) {
                database->forget_if_closed();
                notify(core, templates, *database, events);
              },
          .is_ready = [&core] { return core.is_writer(); }};
}

}  // namespace ordercast
