#include <deque>
#include <map>
#include <set>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "domain/saga.hpp"
#include "persistence/forms/event_catalogue.hpp"
#include "persistence/forms/stored_forms.hpp"

namespace ordercast::test {
namespace {

using namespace std::chrono_literals;

int below(std::size_t bound) {
  return *rc::gen::resize(100, rc::gen::inRange(0, int(bound)));
}

Sku any_sku() {
  return Sku(std::to_string(below(3)));
}

Location any_location() {
  return Location(std::to_string(below(2)));
}

Selection any_selection() {
  return below(3) == 0 ? Selection() : Selection{{1 + below(2), Quantity(1)}};
}

// The deciders and the saga with nothing between them. As in the runtime, each aggregate takes
// its reactions in order, and different aggregates take turns in any order.
class RandomShop {
 public:
  void take_a_turn() {
    const int choice = below(20);
    if (choice < 2) {
      run(AdjustStock{any_sku(), any_location(), below(12) - 2});
      if (below(4) == 0) run(TransferStock{any_sku(), any_location(), any_location(), Quantity(1)});
      if (below(8) == 0)
        run(ConfigureStock{any_sku(), {Quantity(below(3)), Quantity(2)}, {any_location()}});
    } else if (choice < 5) {
      place();
    } else if (choice < 10 && !orders_.empty()) {
      change(orders_[orders_.size() - 1 - below(std::min<std::size_t>(3, orders_.size()))]);
    } else if (choice < 11) {
      answer_provider_calls(below(3) > 0);
    } else if (choice < 12) {
      pass_time(below(10) == 0 ? 7 * 24h : 1min * below(10));
    } else {
      for (int reactions = below(6); reactions > 0; --reactions) react();
    }
  }

  // Lets every reaction, provider and deadline have its turn.
  void settle() {
    for (int round = 0; round < 7; ++round) {
      while (react()) continue;
      answer_provider_calls(true);
      while (react()) continue;
      pass_time(8 * 24h);
    }
  }

  void check_books() const {
    std::map<Sku, Quantity> held;
    for (const OrderId& id : orders_) {
      const Order& order = *aggregates_.at({kind_of<Order>, id.text()}).as<Order>();
      RC_ASSERT(order.status != OrderStatus::pending && !order.amendment);
      RC_ASSERT(order.status != OrderStatus::confirmed || order.captured.has_value());
      const auto kept = at_provider_.find(id);
      RC_ASSERT((kept == at_provider_.end() ? 0 : kept->second) ==
                std::min(order.captured.value_or(Money()), order.amount_due()).count());
      if (order.has_ended()) continue;
      for (const PricedLine& line : order.lines) {
        const LineProgress& progress = order.progress.at(line.id - 1);
        RC_ASSERT(progress.returned <= progress.shipped);
        held[line.sku] += line.quantity - progress.shipped - progress.cancelled;
      }
    }
    for (const auto& [aggregate, snapshot] : aggregates_) {
      if (const auto* item = snapshot.as<InventoryItem>()) {
        RC_ASSERT(item->reserved().count() == held[item->sku].count());
      } else if (const auto* payment = snapshot.as<Payment>()) {
        RC_ASSERT(!payment->deadline());
      }
    }
  }

 private:
  template <class Id>
  Id next_id() {
    ++ids_;
    return Id(Uuid{std::uint8_t(ids_), std::uint8_t(ids_ >> 8)});
  }

  void place() {
    PlaceOrder place{next_id<OrderId>(), CustomerId("c"), Currency("USD")};
    for (int line = 1, lines = 1 + below(3); line <= lines; ++line) {
      place.lines.push_back({line, any_sku(), Quantity(1 + below(2)), Money(below(3) * 100),
                             Money(), Money(below(3))});
    }
    place.shipping_amount = Money(below(2) * 499);
    orders_.push_back(place.order_id);
    run(place);
  }

  void change(const OrderId& id) {
    const auto capture = CaptureMode(below(2));
    const PaymentId latest = aggregates_.at({kind_of<Order>, id.text()})
                                 .as<Order>()
                                 ->payment_id.value_or(PaymentId(Uuid()));
    const std::vector<Command> commands{
        PayOrder{id, next_id<PaymentId>(), Provider::manual, {}, capture},
        PayOrder{id, next_id<PaymentId>(), Provider::sandbox, {}, capture},
        AmendOrder{id, {{1, Quantity(1 + below(4))}, {2, Quantity(1 + below(4))}}},
        CaptureAuthorization{id, latest, Money(1 + below(200))},
        VoidAuthorization{id, latest},
        ShipOrder{id, {}, {}, any_selection()},
        ShipOrder{id, {}, {}, {}, any_location()},
        DeliverOrder{id},
        CancelOrder{id, {}, any_selection()},
        ReturnOrder{id, any_selection(), below(2) == 0, below(3) > 0}};
    run(commands[below(commands.size())]);
  }

  // Each answer comes twice, as from a provider that was asked twice.
  void answer_provider_calls(bool approved) {
    for (const auto& [aggregate, snapshot] : std::unordered_map(aggregates_)) {
      const auto call = snapshot.state ? open_call_of(*snapshot.state) : std::nullopt;
      for (int times = call ? 2 : 0; times > 0; --times) {
        const bool is_refund = call->operation == ProviderOperation::refund;
        run(RecordProviderAnswer{call->payment_id, call->number, {approved || is_refund}});
      }
    }
  }

  void pass_time(std::chrono::minutes time) {
    now_ += time;
    for (const auto& [aggregate, snapshot] : std::unordered_map(aggregates_)) {
      if (snapshot.state && deadline_of(*snapshot.state).value_or(Time::max()) <= now_) {
        run(deadline_command(aggregate));
      }
    }
  }

  bool react() {
    if (mailboxes_.empty()) return false;
    const auto mailbox = std::next(mailboxes_.begin(), below(mailboxes_.size()));
    const Command command = mailbox->second.front();
    mailbox->second.pop_front();
    if (mailbox->second.empty()) mailboxes_.erase(mailbox);
    run(command);
    return true;
  }

  // Every state and event goes through its stored form, so a field missing there shows too.
  void run(const Command& command) {
    const AggregateRef target = target_of(command);
    Snapshot& snapshot = aggregates_[target];
    auto [decision, after] = execute(snapshot, command, now_);
    RC_ASSERT(!decision.refusal || decision.events.empty());
    snapshot.version = after.version;
    if (after.state) {
      snapshot.state =
          std::make_shared<State>(decode_state(target.kind, encode_state(*after.state)));
    }
    for (const Event& decided : decision.events) {
      const EventType type = type_of(decided);
      const Event event = decode_event(type.name, type.schema_version, encode_event(decided));
      observe(event, snapshot);
      for (Reaction& reaction : reactions_to(event)) {
        mailboxes_[target_of(reaction.command).id].push_back(std::move(reaction.command));
      }
    }
  }

  void observe(const Event& event, const Snapshot& after) {
    if (leaf_if<StockReserved>(event) != nullptr) {
      RC_ASSERT(after.as<InventoryItem>()->shortfall().is_zero());
    } else if (const auto* captured = leaf_if<PaymentCaptured>(event)) {
      RC_ASSERT(captured_.insert(captured->payment_id).second);
      at_provider_[captured->order_id] += captured->amount.count();
    } else if (const auto* refund = leaf_if<PaymentRefunded>(event)) {
      at_provider_.at(refund->order_id) -= refund->amount.count();
      RC_ASSERT(at_provider_.at(refund->order_id) >= 0);
    }
  }

  Time now_;
  int ids_ = 0;
  std::vector<OrderId> orders_;
  std::unordered_map<AggregateRef, Snapshot> aggregates_;
  std::map<std::string, std::deque<Command>> mailboxes_;
  // By order, what the customer has paid and not got back.
  std::map<OrderId, std::int64_t> at_provider_;
  std::set<PaymentId> captured_;
};

RC_GTEST_PROP(RandomShop, NeverOversellsOrChargesTwiceAndEveryOrderEnds, ()) {
  RandomShop shop;
  for (int turns = below(300); turns > 0; --turns) shop.take_a_turn();
  shop.settle();
  shop.check_books();
}

}  // namespace
}  // namespace ordercast::test
