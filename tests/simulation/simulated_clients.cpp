#include "tests/simulation/simulated_clients.hpp"

#include <algorithm>
#include <sstream>

namespace ordercast::test {
namespace {

constexpr std::int64_t goodwill = 1;
// By Deed, the event that shows that it was done.
constexpr std::array effect_types{
    "stock.adjusted",  "order.placed",   "order.payment_requested", "order.shipped",
    "order.cancelled", "order.returned", "payment.call_queued"};

// The body is the subject's id and version, and whether it is an order that got its stock.
Answer render_subject(const Outcome& outcome) {
  if (outcome.failure) return {500, *outcome.failure};
  if (outcome.refusal) return {409, std::to_string(int(*outcome.refusal))};
  // A fenced writer can get here; a client that hears it objects.
  if (!outcome.subject.state) return {500, "no subject"};
  const auto* order = outcome.subject.as<Order>();
  const std::string id = std::visit(Match{[](const InventoryItem& item) { return item.sku.text(); },
                                          [](const auto& other) { return other.id.text(); }},
                                    *outcome.subject.state);
  if (order != nullptr && order->status == OrderStatus::pending) return {500, "still pending"};
  return {200,
          fmt::format("{} {} {} {:d}", outcome.subject.state->index(), id, outcome.subject.version,
                      order != nullptr && order->status == OrderStatus::rejected)};
}

}  // namespace

Request SimulatedClients::new_wish() {
  using enum Deed;
  static constexpr std::array deeds{restock, place, place, place, place,  pay,       pay,   pay,
                                    pay,     ship,  ship,  ship,  cancel, take_back, refund};
  Wish wish{fate_.any_of(deeds), std::to_string(wishes_.size())};
  wish.variant = fate_.below(4);
  if (wishes_.size() < 3) {
    wish.deed = restock;
    wish.units[std::string(1, char('A' + wishes_.size()))] = 2 + fate_.below(12);
    return request_for(wishes_.emplace_back(wish));
  }
  for (std::size_t lines = 1 + fate_.below(3); lines > 0; --lines) {
    wish.units[std::string(1, char('A' + fate_.below(3)))] = 1 + fate_.below(2);
  }
  if (wish.deed > place && model_.orders.empty()) wish.deed = place;
  // Mostly an order that it makes sense for.
  for (int tries = 0; wish.deed > place && tries < 6; ++tries) {
    const auto& [id, order] = fate_.any_of(model_.orders);
    wish.order_id = id;
    wish.payment_id = order.funds == Funds::paid ? order.payment_id : "";
    if (!may_be_refused(wish)) break;
  }
  if (wish.deed == refund && wish.payment_id.empty()) wish.deed = cancel;
  wish.could_be_refused = may_be_refused(wish);
  return request_for(wishes_.emplace_back(wish));
}

std::optional<Request> SimulatedClients::retry() {
  for (Wish& wish : wishes_) {
    if (!wish.answer && wish.requests_in_flight == 0) return request_for(wish);
  }
  return std::nullopt;
}

std::optional<Request> SimulatedClients::duplicate() {
  if (wishes_.empty()) return std::nullopt;
  return request_for(fate_.any_of(wishes_));
}

// As the HTTP layer does, it draws new ids for each request.
Command SimulatedClients::command_for(const Wish& wish) {
  switch (wish.deed) {
    case Deed::restock:
      return AdjustStock{Sku(wish.units.begin()->first), default_location,
                         wish.units.begin()->second};
    case Deed::place: {
      PlaceOrder place{OrderId(fate_.uuid()), CustomerId("c"), Currency("USD")};
      place.hold = std::chrono::seconds(wish.variant == 0 ? 2 : 600);
      for (const auto& [sku, units] : wish.units) {
        place.lines.push_back(
            {int(place.lines.size()) + 1, Sku(sku), Quantity(units), Money(1000)});
      }
      return place;
    }
    case Deed::pay:
      return PayOrder{OrderId(wish.order_id), PaymentId(fate_.uuid()), Provider::sandbox,
                      std::nullopt,
                      wish.variant == 0 ? CaptureMode::manual : CaptureMode::automatic};
    case Deed::ship:
      return ShipOrder{OrderId(wish.order_id)};
    case Deed::cancel:
      return CancelOrder{OrderId(wish.order_id)};
    case Deed::take_back:
      return ReturnOrder{.order_id = OrderId(wish.order_id), .restock = true, .refund = true};
    case Deed::refund:
      break;
  }
  return RefundPayment{PaymentId(wish.payment_id), Money(goodwill)};
}

Request SimulatedClients::request_for(Wish& wish) {
  ++wish.requests_in_flight;
  Request request{.command = command_for(wish),
                  .awaits_provider = wish.deed == Deed::pay || wish.deed == Deed::refund,
                  .claim = IdempotencyClaim{wish.key, "same"},
                  .traceparent = wish.key,
                  .render = render_subject,
                  .reply = Reply([this, &wish](const Result& result) { hear(wish, result); })};
  if (const auto* pay = leaf_if<PayOrder>(request.command)) {
    request.subject = {kind_of<Payment>, pay->payment_id.text()};
  }
  return request;
}

bool SimulatedClients::may_be_refused(const Wish& wish) const {
  if (wish.deed <= Deed::place) return false;
  const ShopModel::Order& order = model_.orders.at(wish.order_id);
  const bool is_confirmed = order.stage == Stage::confirmed;
  if (wish.deed == Deed::pay) {
    return !is_confirmed || order.funds != Funds::none || fate_.now >= order.expires_at;
  }
  if (wish.deed == Deed::ship) return !order.may_ship();
  if (wish.deed == Deed::cancel) return !is_confirmed;
  if (wish.deed == Deed::take_back) return order.stage != Stage::shipped;
  return wish.payment_id.empty() || order.owes_nothing();
}

void SimulatedClients::follow(const StoredEvent& event) {
  for (Wish& wish : wishes_) {
    if (!wish.answer) wish.could_be_refused |= may_be_refused(wish);
  }
  if (!event.traceparent || event.causation_id != event.correlation_id) return;
  Wish& wish = wishes_.at(std::stoul(std::string(*event.traceparent)));
  if (event.type != effect_types.at(int(wish.deed))) return;
  fate_.require(++wish.effects == 1, "wish {} took effect twice", wish.key);
  fate_.require(!wish.answer, "wish {} took effect after its answer", wish.key);
  if (wish.deed == Deed::place) wish.order_id = event.aggregate_id;
}

void SimulatedClients::hear(Wish& wish, const Result& result) {
  --wish.requests_in_flight;
  if (result.ending == Result::Ending::unavailable || result.ending == Result::Ending::held) return;
  const Answer& answer = result.answer;
  if (wish.answer) {
    fate_.note("repeated answer");
    return fate_.require(wish.answer->status == answer.status && wish.answer->body == answer.body,
                         "wish {} was told '{}' and then '{}'", wish.key, wish.answer->body,
                         answer.body);
  }
  wish.answer = answer;
  if (answer.status == 200) return check_acceptance(wish, answer);
  fate_.note("refusal");
  fate_.require(
      answer.status == 409 && wish.effects == 0 && (wish.could_be_refused || may_be_refused(wish)),
      "wish {} for {} got {} '{}' without a reason", wish.key, effect_types.at(int(wish.deed)),
      answer.status, answer.body);
}

void SimulatedClients::check_acceptance(const Wish& wish, const Answer& answer) {
  Kind kind = 0;
  std::string id;
  std::int64_t version = 0;
  bool is_rejected = false;
  std::istringstream(answer.body) >> kind >> id >> version >> is_rejected;
  const bool is_committed = wish.effects == 1 && version <= database_.version_of(kind, id);
  fate_.require(is_committed, "wish {} was told of something that is not committed", wish.key);
  if (!is_committed || wish.deed == Deed::restock) return;

  const ShopModel::Order& order = model_.orders.at(wish.order_id);
  if (wish.deed == Deed::place) {
    // An order may also expire before it has heard from its SKUs.
    fate_.require(id == wish.order_id && !(is_rejected && order.was_confirmed) &&
                      (order.was_confirmed || order.stage == Stage::ended),
                  "wish {} was told the wrong thing of its order", wish.key);
  }
  const bool gives_up_stock = is_rejected || wish.deed == Deed::ship || wish.deed == Deed::cancel;
  fate_.require((!gives_up_stock || order.held.empty()) &&
                    (wish.deed != Deed::take_back || order.units_to_restock == 0),
                "wish {} was answered before its stock had moved", wish.key);
}

bool SimulatedClients::are_all_answered() const {
  return std::ranges::all_of(
      wishes_, [](const Wish& wish) { return wish.answer && wish.requests_in_flight == 0; });
}

std::int64_t SimulatedClients::goodwill_for(const std::string& order_id) const {
  return goodwill * std::ranges::count_if(wishes_, [&](const Wish& wish) {
           return wish.deed == Deed::refund && wish.order_id == order_id && wish.effects > 0;
         });
}

}  // namespace ordercast::test
