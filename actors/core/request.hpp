#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "domain/aggregates.hpp"
#include "persistence/journal/batch.hpp"

namespace ordercast {

// How things stand once a command and all that it set off have run.
struct Outcome {
  std::optional<Refusal> refusal;
  // Why the command itself could not be run.
  std::optional<std::string> failure;
  Snapshot subject;
  // As the command itself left it, before any reaction or provider.
  Snapshot subject_at_first;
};

struct Result {
  enum class Ending {
    answered,
    replayed,
    // The idempotency key belongs to a different request.
    key_reused,
    overloaded,
    // This process is not the writer, or stopped being it. The command may have taken effect.
    unavailable,
    // The command waits at a paused actor, and will take effect when the pause ends.
    held,
  };

  Ending ending;
  Answer answer;
};

// Calls back exactly once: a reply that is dropped says `unavailable`.
class Reply {
 public:
  Reply() = default;
  explicit Reply(std::function<void(Result)> callback) : callback_(std::move(callback)) {}
  Reply(Reply&& other) noexcept : callback_(std::exchange(other.callback_, nullptr)) {}
  Reply& operator=(Reply&& other) noexcept {
    std::swap(callback_, other.callback_);
    return *this;
  }
  ~Reply() { send({Result::Ending::unavailable}); }

  void send(Result result) {
    if (callback_) std::exchange(callback_, nullptr)(std::move(result));
  }

 private:
  std::function<void(Result)> callback_;
};

struct IdempotencyClaim {
  std::string key;
  // Equal for equal requests.
  std::string fingerprint;
  std::chrono::seconds retention = limits::idempotency_retention;
};

// What the outside asks of the core.
struct Request {
  Command command;
  // The aggregate that the answer describes, if it is not the command's target.
  std::optional<AggregateRef> subject;
  // Hold the answer, for a moment, while the subject waits on its payment provider.
  bool awaits_provider = false;
  // The caller has other work, so it hears `held` and does not wait for a paused actor.
  bool gives_way = false;
  std::optional<IdempotencyClaim> claim;
  // Stored in the same commit as the command's events.
  std::optional<OrderDetails> details;
  // The parked reaction that this command retries.
  std::optional<std::string> unparks;
  std::optional<std::string> traceparent;
  // The committed event that a subscriber is answering, if any.
  SharedEvent follows;
  // Runs before the commit, which stores the answer under the claim. An answer of 500 or more is
  // not stored, so that a repeat can do better.
  Answer (*render)(const Outcome&) = nullptr;
  // For work that took many requests: the command is not run, and this is stored under the claim.
  std::optional<Answer> foregone;
  Reply reply;
};

}  // namespace ordercast
