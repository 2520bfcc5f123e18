#include <fmt/format.h>

#include "persistence/forms/descriptions.hpp"
#include "persistence/journal/aggregate_tables.hpp"
#include "persistence/system/new_uuid.hpp"
#include "web/api/api.hpp"
#include "web/api/commands.hpp"
#include "web/api/views.hpp"
#include "web/providers/sandbox_gateway.hpp"

namespace ordercast {
namespace {

// `render` is given the payment, unless there was a setback or it is not there yet.
Answer render_with(const Outcome& outcome, const std::function<Answer(const Payment&)>& render) {
  if (auto setback = setback_in(outcome)) return std::move(*setback);
  const auto* payment = outcome.subject.as<Payment>();
  return payment == nullptr ? held_up() : render(*payment);
}

Answer progress_of(const Outcome& outcome, bool is_done) {
  return {is_done ? 201 : 202, payment_view(outcome.subject)};
}

Answer answer_to_failure(const Payment& payment, std::string code, std::string detail) {
  return answer_with(Problem(402, std::move(code), std::move(detail))
                         .response({{"payment_id", payment.id.text()},
                                    {"order_id", payment.order_id.text()},
                                    {"decline_reason", to_form(payment.decline_reason)}}));
}

Answer render_payment(const Outcome& outcome) {
  return render_with(outcome, [&](const Payment& payment) {
    if (payment.status == PaymentStatus::declined) {
      return answer_to_failure(payment, "payment_declined",
                               "The payment was declined. The order can still be paid.");
    }
    return progress_of(outcome, payment.status != PaymentStatus::pending);
  });
}

Answer render_capture(const Outcome& outcome) {
  return render_with(outcome, [&](const Payment& payment) {
    if (payment.status == PaymentStatus::voided) {
      return answer_to_failure(payment, "capture_failed",
                               "The provider refused the capture. The order must be paid again.");
    }
    return progress_of(outcome, payment.was_captured());
  });
}

Answer render_void(const Outcome& outcome) {
  return render_with(outcome, [&](const Payment& payment) {
    if (payment.was_captured()) {
      return answer_with(problem_for(Refusal::payment_not_authorized).response());
    }
    return progress_of(outcome, payment.intents.empty());
  });
}

Answer render_refund(const Outcome& outcome) {
  return render_with(outcome, [&](const Payment& payment) {
    if (payment.failed_refunds > outcome.subject_at_first.as<Payment>()->failed_refunds) {
      return answer_to_failure(payment, "refund_failed", "The provider refused a refund.");
    }
    return progress_of(outcome, payment.refunds_under_way().is_zero());
  });
}

std::optional<Label> payment_method_in(const Fields& fields, Provider provider, const Api& api) {
  auto method = fields.optional<Label>("payment_method");
  if (provider == Provider::stripe) {
    if (!api.has_stripe) fields.refuse("provider", "can be stripe only with --stripe-secret-key");
    if (!method) fields.refuse("payment_method", "is required: a Stripe id such as pm_...");
  }
  if (provider == Provider::sandbox) {
    if (!api.has_sandbox_payments) {
      fields.refuse("provider", "can be sandbox only with --sandbox-payments");
    }
    const auto& known = SandboxGateway::payment_methods;
    if (!method) method = Label("ok");
    if (!std::ranges::contains(known, method->text())) {
      fields.refuse("payment_method", fmt::format("must be one of: {}", fmt::join(known, ", ")));
    }
  }
  return method;
}

Request about_payment(const PaymentId& id, Command command, Answer (*render)(const Outcome&)) {
  return {.command = std::move(command),
          .subject = AggregateRef{kind_of<Payment>, id.text()},
          .awaits_provider = true,
          .render = render};
}

Request pay_order(const Api& api, const HttpRequest& http, const Json& body) {
  const Fields fields(body, {"provider", "payment_method", "capture"});
  const auto provider = fields.required<Provider>("provider");
  const PayOrder pay{OrderId(id_in_path(http, "order")), PaymentId(new_uuid()), provider,
                     payment_method_in(fields, provider, api),
                     fields.optional<CaptureMode>("capture").value_or(CaptureMode::automatic)};
  return about_payment(pay.payment_id, pay, render_payment);
}

std::optional<Money> amount_in(const Json& body) {
  const auto amount = Fields(body, {"amount"}).integer("amount", 1, Money::most);
  return amount ? std::optional(Money(*amount)) : std::nullopt;
}

Request capture_payment(const Payment& payment, const Json& body) {
  return about_payment(payment.id,
                       CaptureAuthorization{payment.order_id, payment.id, amount_in(body)},
                       render_capture);
}

Request void_payment(const Payment& payment, const Json& body) {
  const Fields none(body, {});
  return about_payment(payment.id, VoidAuthorization{payment.order_id, payment.id}, render_void);
}

Request refund_payment(const HttpRequest& http, const Json& body) {
  const PaymentId id(id_in_path(http, "payment"));
  return about_payment(id, RefundPayment{id, amount_in(body)}, render_refund);
}

Request dismiss_mishap(const HttpRequest& http, const Json& body) {
  const Fields none(body, {});
  return {.command = DismissMishap{PaymentId(id_in_path(http, "payment"))},
          .render = [](const Outcome& outcome) { return setback_or(201, payment_view, outcome); }};
}

// For a command that goes to the payment's order, which has to be looked up first.
Handler through_order(const Api& api, Request (*read)(const Payment&, const Json&)) {
  return blocking_then(
      api.pool, [&core = api.core, read](const HttpRequest& http, Database& database,
                                         const Respond& respond) {
        const Snapshot stored = payment_in_path(http, database);
        command(core, KeyRule::optional, [&](const HttpRequest&, const Json& body) {
          return read(*stored.as<Payment>(), body);
        })(http, respond);
      });
}

HttpResponse get_payment(const HttpRequest& http, Database& database) {
  return {200, payment_view(payment_in_path(http, database))};
}

}  // namespace

Snapshot payment_in_path(const HttpRequest& http, Database& database) {
  Snapshot stored =
      load_snapshot(database, {kind_of<Payment>, format_uuid(id_in_path(http, "payment"))});
  if (!stored.state) throw not_found("payment");
  return stored;
}

Routes payment_routes(const Api& api) {
  return {
      {"POST", "/v1/orders/{id}/payments", Scope::orders,
       command(api.core, KeyRule::optional, std::bind_front(pay_order, api))},
      {"GET", "/v1/payments/{id}", Scope::read, blocking(api.pool, get_payment)},
      {"POST", "/v1/payments/{id}/captures", Scope::orders, through_order(api, capture_payment)},
      {"POST", "/v1/payments/{id}/voids", Scope::orders, through_order(api, void_payment)},
      {"POST", "/v1/payments/{id}/refunds", Scope::orders,
       command(api.core, KeyRule::required, refund_payment)},
      {"POST", "/v1/payments/{id}/dismissals", Scope::orders,
       command(api.core, KeyRule::optional, dismiss_mishap)},
  };
}

}  // namespace ordercast
