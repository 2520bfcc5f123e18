#pragma once

#include <concepts>
#include <list>
#include <optional>
#include <utility>

#include <caf/actor_system.hpp>
#include <caf/typed_event_based_actor.hpp>

#include "actors/runtime/actor_runtime.hpp"
#include "actors/runtime/mail.hpp"
#include "persistence/system/log.hpp"

// Runs a plain class as a typed CAF actor with a probe. The class names its `Handle` and its
// `name`, takes a Self as its first constructor argument, and has one `on` overload for each
// message. It may also have:
//
//   void report(SelfReport&) const            what inspection shows of it
//   using Pausable = Message                  the message that a pause holds back
//   bool accepts_hold(Pausable&)              hears of each before it is held; false drops it
//   static void describe(const Pausable&, MessageLabel&)
namespace ordercast {

// An actor's way to its own handle. Keeping the handle itself would keep the actor alive.
template <class Handle>
class Self {
 public:
  explicit Self(caf::actor_control_block* control) : control_(control) {}
  Handle handle() const { return caf::actor_cast<Handle>(control_); }
  caf::actor_system& system() const { return *control_->home_system; }

 private:
  caf::actor_control_block* control_;
};

template <class Logic, class Message>
concept Pauses = std::same_as<typename Logic::Pausable, Message>;

template <class Logic, class Handle = typename Logic::Handle>
class Host;

// ExactlyActorOf<Messages...>, spelt out so that the messages can be deduced.
template <class Logic, class... Messages>
class Host<Logic, caf::typed_actor<caf::typed_mpi<caf::detail::type_list<Letter<Messages>>,
                                                  caf::output_tuple<void>>...>>
    final : public ExactlyActorOf<Messages...>::base {
 public:
  using Handle = ExactlyActorOf<Messages...>;

  template <class... Arguments>
  Host(caf::actor_config& config, SharedProbe probe, Arguments&&... arguments)
      : Handle::base(config),
        probe_(std::move(probe)),
        logic_(std::in_place, Self<Handle>(this->ctrl()), std::forward<Arguments>(arguments)...) {
    if constexpr ((Pauses<Logic, Messages> || ...)) {
      probe_->start([address = this->address()] {
        tell(caf::actor_cast<Handle>(address), messages::Proceed{});
      });
    } else {
      probe_->start(nullptr);
    }
  }

  const char* name() const override { return Logic::name; }

  using Handle::base::enqueue;
  void enqueue(caf::mailbox_element_ptr element, caf::execution_unit* unit) override {
    probe_->note_arrival();
    Handle::base::enqueue(std::move(element), unit);
  }

  // Actors hold one another's handles, so the state must go when the actor ends, not later.
  void on_exit() override {
    held_.clear();
    logic_.reset();
    probe_->end();
  }

 protected:
  typename Handle::behavior_type make_behavior() override {
    return {[this](Letter<Messages>& letter) { receive(letter); }...};
  }

 private:
  template <class Message>
  void receive(Letter<Message>& letter) {
    if constexpr (Pauses<Logic, Message>) {
      if (probe_->is_paused() || !held_.empty()) return hold(letter);
    }
    handle(letter);
  }

  void receive(Letter<messages::Proceed>&) {
    probe_->note_dropped();
    release_held();
  }

  template <class Message>
  void hold(Letter<Message>& letter) {
    if constexpr (requires { logic_->accepts_hold(letter.message); }) {
      const Turn turn(*probe_);
      if (!logic_->accepts_hold(letter.message)) return probe_->note_dropped();
    }
    probe_->note_held(label_of(letter));
    held_.emplace_back([this, held = std::move(letter)]() mutable { handle(held); });
    release_held();
  }

  void release_held() {
    for (; probe_->release_held(); held_.pop_front()) held_.front()();
  }

  template <class Message>
  static MessageLabel label_of(const Letter<Message>& letter) {
    MessageLabel label{message_name<Message>(),
                       letter.sender != nullptr ? letter.sender->name.c_str() : nullptr};
    if constexpr (requires { Logic::describe(letter.message, label); }) {
      Logic::describe(letter.message, label);
    }
    return label;
  }

  template <class Message>
  void handle(Letter<Message>& letter) {
    const MessageLabel label = label_of(letter);
    Turn turn(*probe_);
    const Moment started = probe_->begin_message(label.message, letter.sender);
    try {
      logic_->on(std::move(letter.message));
    } catch (const std::exception& error) {
      spdlog::error("the {} stopped: {}", Logic::name, error.what());
      turn.outcome = "failed";
      probe_->note_restart();
      this->quit(caf::sec::runtime_error);
    }
    probe_->end_message({label, started, Moment::clock::now() - started, turn.outcome},
                        std::move(turn.detail), [&](SelfReport& report) {
                          if constexpr (requires { logic_->report(report); }) {
                            logic_->report(report);
                          }
                        });
  }

  const SharedProbe probe_;
  std::optional<Logic> logic_;
  std::list<std::function<void()>> held_;
};

constexpr caf::spawn_options shared_thread = caf::lazy_init + caf::hidden;
// An actor that blocks, as on the database, gets a thread of its own.
constexpr caf::spawn_options own_thread = caf::detached;

template <class Logic, caf::spawn_options Options = shared_thread, class... Arguments>
typename Logic::Handle spawn_probed(caf::actor_system& system, SharedProbe probe,
                                    Arguments&&... arguments) {
  if (has_detach_flag(Options) && is_stepped(system)) {
    return system.spawn<Host<Logic>, caf::hidden>(std::move(probe),
                                                  std::forward<Arguments>(arguments)...);
  }
  return system.spawn<Host<Logic>, Options>(std::move(probe),
                                            std::forward<Arguments>(arguments)...);
}

// For a system actor that is the only one of its kind.
template <class Logic, caf::spawn_options Options = shared_thread, class... Arguments>
typename Logic::Handle spawn_actor(caf::actor_system& system, Arguments&&... arguments) {
  return spawn_probed<Logic, Options>(system, census_of(system).system_probe(Logic::name, "main"),
                                      std::forward<Arguments>(arguments)...);
}

// Lets the actor work through the messages that it has by now, and returns when it has ended.
template <class Handle>
void finish_actor(caf::actor_system& system, const Handle& actor) {
  caf::anon_send_exit(actor, caf::exit_reason::user_shutdown);
  await_end(system, caf::actor_cast<caf::actor>(actor));
}

// Drops the messages that the actors have not begun, and returns when they have ended.
template <class... Handles>
void stop_actors(caf::actor_system& system, const Handles&... actors) {
  (caf::anon_send<caf::message_priority::high>(caf::actor_cast<caf::actor>(actors),
                                               caf::exit_msg{{}, caf::exit_reason::kill}),
   ...);
  (await_end(system, caf::actor_cast<caf::actor>(actors)), ...);
}

}  // namespace ordercast
