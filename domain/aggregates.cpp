#include "domain/aggregates.hpp"

#include <stdexcept>

namespace ordercast {

std::string_view name_of(Kind kind) {
  return with_kind(kind,
                   []<class Aggregate>(std::type_identity<Aggregate>) { return Aggregate::kind; });
}

std::optional<Kind> kind_named(std::string_view name) {
  for (Kind kind = 0; kind < kind_count; ++kind) {
    if (name_of(kind) == name) return kind;
  }
  return std::nullopt;
}

Transition execute(const Snapshot& before, const Command& command, Time now) {
  return with_kind(command.index(), [&]<class Aggregate>(std::type_identity<Aggregate>) {
    const auto* current = before.as<Aggregate>();
    auto decision = Aggregate::decide(current, std::get<CommandOf<Aggregate>>(command), now);
    Transition transition{.after = before};
    transition.decision.refusal = decision.refusal;
    transition.decision.standing = decision.standing;
    if (decision.events.empty()) return transition;

    std::optional<Aggregate> next;
    if (current != nullptr) next = *current;
    for (auto& event : decision.events) {
      Aggregate::evolve(next, event, now);
      transition.decision.events.emplace_back(std::move(event));
    }
    if (next) {
      transition.after = {before.version + std::ssize(decision.events),
                          std::make_shared<const State>(std::move(*next))};
    }
    return transition;
  });
}

Snapshot replay(const Snapshot& before, const Event& event, std::int64_t version, Time at) {
  return with_kind(event.index(), [&]<class Aggregate>(std::type_identity<Aggregate>) {
    std::optional<Aggregate> next;
    if (const auto* current = before.as<Aggregate>()) next = *current;
    Aggregate::evolve(next, std::get<EventOf<Aggregate>>(event), at);
    return Snapshot{version, std::make_shared<const State>(std::move(next.value()))};
  });
}

std::size_t fact_index_of(const Event& event) {
  return visit_leaf([]<class Fact>(const Fact&) { return fact_index<Fact>; }, event);
}

AggregateRef target_of(const Command& command) {
  return with_kind(command.index(), [&]<class Aggregate>(std::type_identity<Aggregate>) {
    return AggregateRef{command.index(),
                        std::visit([](const auto& leaf) { return Aggregate::id_in(leaf); },
                                   std::get<CommandOf<Aggregate>>(command))};
  });
}

bool is_creation(const Command& command) {
  return with_kind(command.index(), [&]<class Aggregate>(std::type_identity<Aggregate>) {
    if constexpr (requires { typename Aggregate::Creation; }) {
      return leaf_if<typename Aggregate::Creation>(command) != nullptr;
    }
    return false;
  });
}

bool combine(Command& first, const Command& second) {
  return with_kind(first.index(), [&]<class Aggregate>(std::type_identity<Aggregate>) {
    if constexpr (requires { &Aggregate::combine; }) {
      using Own = CommandOf<Aggregate>;
      return Aggregate::combine(std::get<Own>(first), std::get<Own>(second));
    }
    return false;
  });
}

std::string ordering_key_of(const Event& event) {
  return with_kind(event.index(), [&]<class Aggregate>(std::type_identity<Aggregate>) {
    return std::visit([](const auto& leaf) { return Aggregate::ordering_key_in(leaf); },
                      std::get<EventOf<Aggregate>>(event));
  });
}

std::optional<Time> deadline_of(const State& state) {
  return std::visit(
      [](const auto& aggregate) -> std::optional<Time> {
        if constexpr (requires { aggregate.deadline(); }) return aggregate.deadline();
        return std::nullopt;
      },
      state);
}

Command deadline_command(const AggregateRef& aggregate) {
  return with_kind(aggregate.kind, [&]<class Aggregate>(std::type_identity<Aggregate>) -> Command {
    if constexpr (requires { &Aggregate::at_deadline; })
      return Aggregate::at_deadline(aggregate.id);
    throw std::logic_error("this kind of aggregate has no deadlines");
  });
}

std::optional<ProviderCall> open_call_of(const State& state) {
  const auto* payment = std::get_if<Payment>(&state);
  return payment != nullptr ? payment->open_call() : std::nullopt;
}

}  // namespace ordercast
