#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include <boost/mp11/algorithm.hpp>

#include "domain/alarm/operator_alarm.hpp"
#include "domain/inventory/inventory_item.hpp"
#include "domain/notification/notification.hpp"
#include "domain/order/order.hpp"
#include "domain/payment/payment.hpp"

// All aggregates behind one set of functions, so that one actor shell can serve them.
namespace ordercast {

// The list of aggregates. Everything else here follows from it.
using State = std::variant<Order, InventoryItem, Payment, Notification, OperatorAlarm>;

template <class Aggregate>
using CommandOf = typename Aggregate::Command;
template <class Aggregate>
using EventOf = typename Aggregate::Event;

using Command = boost::mp11::mp_transform<CommandOf, State>;
using Event = boost::mp11::mp_transform<EventOf, State>;

// The events of all aggregates in one list.
using AllFacts = boost::mp11::mp_rename<boost::mp11::mp_apply<boost::mp11::mp_append, Event>,
                                        boost::mp11::mp_list>;
template <class Fact>
constexpr std::size_t fact_index = boost::mp11::mp_find<AllFacts, Fact>::value;

// An index into State.
using Kind = std::size_t;
constexpr Kind kind_count = std::variant_size_v<State>;
template <class Aggregate>
constexpr Kind kind_of = boost::mp11::mp_find<State, Aggregate>::value;

// Calls `function` with the std::type_identity of that kind's aggregate.
template <class Function>
decltype(auto) with_kind(Kind kind, Function function) {
  return boost::mp11::mp_with_index<kind_count>(kind, [&](auto index) -> decltype(auto) {
    return function(std::type_identity<std::variant_alternative_t<index, State>>());
  });
}

std::string_view name_of(Kind kind);
std::optional<Kind> kind_named(std::string_view name);

struct AggregateRef {
  Kind kind;
  std::string id;

  bool operator==(const AggregateRef&) const = default;
};

// An aggregate at one version, which counts its events. At version 0 it does not exist.
struct Snapshot {
  std::int64_t version = 0;
  std::shared_ptr<const State> state;

  template <class Aggregate>
  const Aggregate* as() const {
    return std::get_if<Aggregate>(state.get());
  }
};

// A decision and the aggregate as it is afterwards.
struct Transition {
  Decision<Event> decision;
  Snapshot after;
};

// `decide`, then `evolve` for each event.
Transition execute(const Snapshot& before, const Command& command, Time now);

// The aggregate after one more of its stored events.
Snapshot replay(const Snapshot& before, const Event& event, std::int64_t version, Time at);

std::size_t fact_index_of(const Event& event);
AggregateRef target_of(const Command& command);
// True for a command that carries a newly drawn id, so that there is nothing to load.
bool is_creation(const Command& command);
// Of two commands in a row for one aggregate, makes the first do the work of both, if it can.
bool combine(Command& first, const Command& second);
std::string ordering_key_of(const Event& event);

std::optional<Time> deadline_of(const State& state);
Command deadline_command(const AggregateRef& aggregate);
std::optional<ProviderCall> open_call_of(const State& state);

// Calls `function` with the command or event itself, whichever aggregate it belongs to.
template <class Function, class Message>
decltype(auto) visit_leaf(Function function, const Message& message) {
  return std::visit([&](const auto& own) { return std::visit(function, own); }, message);
}

// The event or command as a `Leaf`, or null.
template <class Leaf, class Message>
const Leaf* leaf_if(const Message& message) {
  return std::visit(
      []<class Own>(const Own& own) -> const Leaf* {
        if constexpr (boost::mp11::mp_contains<Own, Leaf>::value) return std::get_if<Leaf>(&own);
        return nullptr;
      },
      message);
}

}  // namespace ordercast

template <>
struct std::hash<ordercast::AggregateRef> {
  std::size_t operator()(const ordercast::AggregateRef& aggregate) const {
    return std::hash<std::string>()(aggregate.id) + aggregate.kind;
  }
};
