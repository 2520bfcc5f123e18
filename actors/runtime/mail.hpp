#pragma once

#include <chrono>
#include <string>
#include <utility>

#include <boost/core/type_name.hpp>
#include <caf/send.hpp>
#include <caf/typed_actor.hpp>

#include "actors/runtime/turn.hpp"

// Handles of actors, and sending to them. Any struct can be a message: none leaves the process, so
// none is serialised.
namespace ordercast {

template <class Message>
struct Letter {
  Message message;
  // Null if no actor sent it.
  const ActorKind* sender = Turn::current != nullptr ? &Turn::current->probe.kind : nullptr;
};

namespace messages {
// Every actor takes it: a pause may have ended, or allowed a step.
struct Proceed {};
}  // namespace messages

template <class... Messages>
using ExactlyActorOf = caf::typed_actor<caf::reacts_to<Letter<Messages>>...>;
template <class... Messages>
using ActorOf = ExactlyActorOf<Messages..., messages::Proceed>;

template <class Handle, class Message>
void tell(const Handle& actor, Message message) {
  caf::anon_send(actor, Letter<Message>{std::move(message)});
}

// This is how an actor sets a timer: the runtime does not serve CAF's timeouts.
template <class Handle, class Message>
void tell_after(std::chrono::microseconds delay, const Handle& actor, Message message) {
  caf::delayed_anon_send(actor, delay, Letter<Message>{std::move(message)});
}

// Without its namespaces.
template <class Message>
const char* message_name() {
  static const std::string name = boost::core::type_name<Message>();
  static const char* const last_part = name.c_str() + (name.rfind(':') + 1);
  return last_part;
}

}  // namespace ordercast

template <class Message>
struct caf::allowed_unsafe_message_type<ordercast::Letter<Message>> : std::true_type {};
