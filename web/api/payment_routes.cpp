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

Answer render_payment(const Outcome& outcome) {
  if (auto setback = setback_in(outcome)) return std::move(*setback);
  const auto* payment = outcome.subject.as<Payment>();
  if (payment == nullptr) return held_up();
  if (payment->status == PaymentStatus::declined) {
    return answer_with(
        Problem(402, "payment_declined", "The payment was declined. The order can still be paid.")
            .response({{"payment_id", payment->id.text()},
                       {"order_id", payment->order_id.text()},
                       {"decline_reason", to_form(payment->decline_reason)}}));
  }
  return {payment->status == PaymentStatus::pending ? 202 : 201, payment_view(outcome.subject)};
}

Request pay_order(const HttpRequest& http, const Json& body, bool has_sandbox) {
  const Fields fields(body, {"provider", "payment_method", "capture"});
  const auto provider = fields.required<Provider>("provider");
  auto method = fields.optional<Label>("payment_method");
  if (fields.optional<std::string>("capture").value_or("automatic") != "automatic") {
    fields.refuse("capture", "must be automatic");
  }
  if (provider == Provider::sandbox) {
    if (!has_sandbox) fields.refuse("provider", "can be sandbox only with --sandbox-payments");
    const auto& known = SandboxGateway::payment_methods;
    if (!method) method = Label("ok");
    if (std::ranges::find(known, method->text()) == known.end()) {
      fields.refuse("payment_method", fmt::format("must be one of: {}", fmt::join(known, ", ")));
    }
  }
  const PaymentId payment_id(new_uuid());
  return {.command = PayOrder{OrderId(id_in_path(http, "order")), payment_id, provider, method},
          .subject = AggregateRef{kind_of<Payment>, payment_id.text()},
          .awaits_provider = true,
          .render = render_payment};
}

HttpResponse get_payment(const HttpRequest& http, Database& database) {
  const Snapshot snapshot =
      load_snapshot(database, {kind_of<Payment>, format_uuid(id_in_path(http, "payment"))});
  if (!snapshot.state) throw not_found("payment");
  return {200, payment_view(snapshot)};
}

}  // namespace

Routes payment_routes(const Api& api) {
  const auto pay = [has_sandbox = api.has_sandbox_payments](const HttpRequest& http,
                                                            const Json& body) {
    return pay_order(http, body, has_sandbox);
  };
  return {
      {"POST", "/v1/orders/{id}/payments", Scope::orders,
       command(api.core, KeyRule::optional, pay)},
      {"GET", "/v1/payments/{id}", Scope::read, blocking(api.pool, get_payment)},
  };
}

}  // namespace ordercast
