#include <fmt/format.h>

#include "domain/notification/amount_text.hpp"
#include "persistence/forms/descriptions.hpp"
#include "web/api/advice.hpp"
#include "web/inspection/order_dossier.hpp"

namespace ordercast {
namespace {

struct Wait {
  std::string code;
  std::string text;
  std::string subject_type;
  std::string subject_id;
  bool needs_attention = false;
};
using Waits = std::vector<Wait>;

Wait alarming(Wait wait) {
  wait.needs_attention = true;
  return wait;
}

std::string to_the_second(Time time) {
  const std::string text = format_time(time);
  return fmt::format("{} {} UTC", text.substr(0, 10), text.substr(11, 8));
}

void add_faults(Waits& waits, const OrderDossier& dossier) {
  for (const auto& [aggregate, error] : dossier.damage) {
    const std::string kind(name_of(aggregate.kind));
    waits.push_back(
        alarming({"state_damaged",
                  fmt::format("The stored {} is damaged and must be repaired: {}", kind, error),
                  kind, aggregate.id}));
  }
  for (const ParkedReaction& parked : dossier.story.parked) {
    const std::string& handler = parked.reaction.handler;
    waits.push_back(
        alarming({"reaction_parked",
                  fmt::format("The step {} keeps failing at {} {} and is parked: {}",
                              handler.substr(0, handler.find(':')), name_of(parked.aggregate.kind),
                              parked.aggregate.id, parked.error),
                  "parked_reaction", parked.id}));
  }
  for (const AggregateRef& paused : dossier.holding_it_up) {
    const std::string kind(name_of(paused.kind));
    waits.push_back(alarming(
        {"actor_paused", fmt::format("An operator has paused the actor of {} {}.", kind, paused.id),
         kind, paused.id}));
  }
}

void add_payment(Waits& waits, const Payment& payment) {
  const auto add = [&](std::string code, std::string text, bool needs_attention = false) {
    waits.push_back(
        {std::move(code), std::move(text), "payment", payment.id.text(), needs_attention});
  };
  const char* provider = enum_name(payment.provider);
  if (const auto concern = payment.concern()) {
    add(enum_name(*concern), std::string(advice_on(enum_name(*concern))), true);
  }
  if (!payment.intents.empty()) {
    const Intent& intent = payment.intents.front();
    add("awaiting_provider",
        fmt::format("The provider {} has yet to answer attempt {} to {} {}.", provider,
                    payment.attempt, enum_name(intent.operation),
                    intent.amount.is_zero() ? "the payment"
                                            : amount_text(intent.amount, payment.currency)));
  } else if (payment.awaits_customer) {
    add("awaiting_customer",
        fmt::format("The customer has yet to confirm the payment with {}.", provider));
  } else if (payment.status == PaymentStatus::pending) {
    add("awaiting_provider",
        fmt::format("The provider {} is still processing the payment.", provider));
  } else if (const Money refunds = payment.refunds_under_way(); !refunds.is_zero()) {
    add("awaiting_refund", fmt::format("The provider {} has yet to finish refunding {}.", provider,
                                       amount_text(refunds, payment.currency)));
  }
}

std::string payment_wanted(const Order& order, const Payment* last) {
  std::string text = fmt::format("The customer has yet to pay {}.",
                                 amount_text(order.amount_due(), order.currency));
  if (last != nullptr && last->status == PaymentStatus::declined) {
    text += last->decline_reason
                ? fmt::format(" The last attempt was declined: {}.", last->decline_reason->text())
                : " The last attempt was declined.";
  }
  if (const auto deadline = order.deadline()) {
    text += fmt::format(" Its stock is held until {}.", to_the_second(*deadline));
  }
  return text;
}

void add_next_step(Waits& waits, const Order& order, const Payment* payment) {
  const auto add = [&](std::string code, std::string text) {
    waits.push_back({std::move(code), std::move(text), "order", order.id.text()});
  };
  using enum OrderPaymentStatus;
  if (order.status == OrderStatus::pending || order.amendment) {
    std::set<std::string> silent;
    for (const PricedLine& line : order.amendment ? order.amendment->lines : order.lines) {
      if (!std::ranges::contains(order.holds, line.sku, &Hold::sku)) silent.insert(line.sku.text());
    }
    add("awaiting_stock", silent.empty() ? "Its SKUs have yet to reserve the added units."
                                         : fmt::format("Stock has yet to be reserved of {}.",
                                                       fmt::join(silent, ", ")));
  } else if (order.status == OrderStatus::shipped) {
    add("awaiting_delivery", "It has shipped, and the carrier has yet to report its delivery.");
  } else if (order.has_ended() || order.has_shipped() || order.payment_status == pending) {
    return;
  } else if (order.payment_status == unpaid || order.payment_status == voided) {
    add("awaiting_payment", payment_wanted(order, payment));
  } else {
    add("awaiting_shipment",
        fmt::format("It is {}, and the warehouse has yet to ship {}.",
                    order.payment_status == authorized ? "authorised" : "paid",
                    order.status == OrderStatus::partially_shipped ? "the rest" : "it"));
  }
}

// The cursor of an endpoint stays behind its oldest open request, so it may trail a delivery.
SharedEvent first_undelivered(const OrderDossier::Delivery& delivery) {
  const Position from =
      delivery.failure ? delivery.failure->position : delivery.stored.position + 1;
  for (const SharedEvent& event : delivery.events) {
    const auto has_arrived = [&](const Attempt& attempt) {
      return attempt.position == event->position && attempt.result.is_success();
    };
    if (event->position >= from &&
        (delivery.failure || std::ranges::none_of(delivery.attempts, has_arrived))) {
      return event;
    }
  }
  return nullptr;
}

void add_delivery(Waits& waits, const OrderDossier::Delivery& delivery) {
  const SharedEvent event = first_undelivered(delivery);
  if (!event) return;
  const Endpoint& endpoint = delivery.stored.endpoint;
  const auto add = [&](std::string code, const std::string& why, bool needs_attention = true) {
    waits.push_back(
        {std::move(code),
         fmt::format("{} has not reached {}: {}", event->type, delivery.endpoint_name(), why),
         "webhook_endpoint", endpoint.id, needs_attention});
  };
  const std::optional<Failure>& failure = delivery.failure;
  if (failure && !failure->next_attempt_at) {
    add("dead_letter",
        fmt::format("it was given up on after attempt {} ({}). Replay or discard it.",
                    failure->attempts, failure->error));
  } else if (endpoint.status == EndpointStatus::paused) {
    add("endpoint_paused", "the endpoint is paused.");
  } else if (endpoint.status == EndpointStatus::disabled) {
    add("endpoint_disabled", "the endpoint answered 410 Gone and is disabled.");
  } else if (delivery.stored.circuit_is_open) {
    add("endpoint_down", "the endpoint keeps failing, and is only probed until it recovers.");
  } else if (failure && failure->attempts > 0) {
    add("delivery_failing",
        fmt::format("attempt {} failed ({}), and the next is at {}.", failure->attempts,
                    failure->error, to_the_second(*failure->next_attempt_at)));
  } else {
    add("delivery_queued",
        fmt::format("it is on its way, and the endpoint is {} events behind.", delivery.stored.lag),
        false);
  }
}

}  // namespace

Json waiting_view(const OrderDossier& dossier) {
  Waits waits;
  add_faults(waits, dossier);
  const auto* payment = dossier.payment.as<Payment>();
  if (payment != nullptr) add_payment(waits, *payment);
  if (const auto* order = dossier.order.as<Order>()) add_next_step(waits, *order, payment);
  for (const OrderDossier::Delivery& delivery : dossier.deliveries) add_delivery(waits, delivery);
  std::ranges::stable_partition(waits, &Wait::needs_attention);

  Json view = Json::array();
  for (const Wait& wait : waits) {
    view.push_back({{"code", wait.code},
                    {"text", wait.text},
                    {"needs_attention", wait.needs_attention},
                    {"subject_type", wait.subject_type},
                    {"subject_id", wait.subject_id}});
  }
  return view;
}

}  // namespace ordercast
