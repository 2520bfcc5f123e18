#pragma once

#include <concepts>
#include <optional>
#include <utility>

#include <caf/actor_system.hpp>
#include <caf/scoped_actor.hpp>
#include <caf/send.hpp>
#include <caf/typed_actor.hpp>
#include <caf/typed_event_based_actor.hpp>
#include <spdlog/spdlog.h>

// Runs a plain class as a typed CAF actor. The class names its `Handle` and its `name`, takes a
// Self as its first constructor argument, and has one `on` overload for each message. For a
// timer it sends itself a delayed message: the runtime does not serve CAF's timeouts.
namespace ordercast {

// Any struct in this namespace can be sent. None leaves the process, so none is serialised.
namespace messages {
void is_message(const void*);
}

template <class... Messages>
using ActorOf = caf::typed_actor<caf::reacts_to<Messages>...>;

template <class Handle, class Message>
void tell(const Handle& actor, Message message) {
  caf::anon_send(actor, std::move(message));
}

// An actor's way to its own handle. Keeping the handle itself would keep the actor alive.
template <class Handle>
class Self {
 public:
  explicit Self(caf::actor_control_block* control) : control_(control) {}
  Handle handle() const { return caf::actor_cast<Handle>(control_); }

 private:
  caf::actor_control_block* control_;
};

template <class Logic, class Handle = typename Logic::Handle>
class Host;

// ActorOf<Messages...>, spelt out so that the messages can be deduced.
template <class Logic, class... Messages>
class Host<Logic, caf::typed_actor<
                      caf::typed_mpi<caf::detail::type_list<Messages>, caf::output_tuple<void>>...>>
    final : public ActorOf<Messages...>::base {
 public:
  using Handle = ActorOf<Messages...>;

  template <class... Arguments>
  explicit Host(caf::actor_config& config, Arguments&&... arguments)
      : Handle::base(config),
        logic_(std::in_place, Self<Handle>(this->ctrl()), std::forward<Arguments>(arguments)...) {}

  const char* name() const override { return Logic::name; }

  // Actors hold one another's handles, so the state must go when the actor ends, not later.
  void on_exit() override { logic_.reset(); }

 protected:
  typename Handle::behavior_type make_behavior() override {
    return {[this](Messages& message) {
      try {
        logic_->on(std::move(message));
      } catch (const std::exception& error) {
        spdlog::error("the {} stopped: {}", Logic::name, error.what());
        this->quit(caf::sec::runtime_error);
      }
    }...};
  }

 private:
  std::optional<Logic> logic_;
};

// An actor that blocks, as on the database, gets a thread of its own.
constexpr caf::spawn_options own_thread = caf::detached;

template <class Logic, caf::spawn_options Options = caf::lazy_init + caf::hidden,
          class... Arguments>
typename Logic::Handle spawn_actor(caf::actor_system& system, Arguments&&... arguments) {
  return system.spawn<Host<Logic>, Options>(std::forward<Arguments>(arguments)...);
}

// Lets the actor work through the messages that it has by now, and returns when it has ended.
template <class Handle>
void finish_actor(caf::actor_system& system, const Handle& actor) {
  caf::anon_send_exit(actor, caf::exit_reason::user_shutdown);
  caf::scoped_actor(system)->wait_for(actor);
}

// Drops the messages that the actors have not begun, and returns when they have ended.
template <class... Handles>
void stop_actors(caf::actor_system& system, const Handles&... actors) {
  const caf::scoped_actor self(system);
  (self->template send<caf::message_priority::high>(
       caf::actor_cast<caf::actor>(actors), caf::exit_msg{self->address(), caf::exit_reason::kill}),
   ...);
  (self->wait_for(actors), ...);
}

}  // namespace ordercast

template <class Message>
  requires requires(const Message* message) { is_message(message); }
struct caf::allowed_unsafe_message_type<Message> : std::true_type {};
