#pragma once

#include <atomic>
#include <chrono>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

namespace ordercast {

class ActorKind;
using Moment = std::chrono::steady_clock::time_point;

// Its texts are constants, so that keeping one costs no allocation.
struct MessageLabel {
  const char* message;
  // A kind of actor; null for whatever is not one.
  const char* sender;
  // The position of the event that the message answers, or 0.
  std::int64_t cause = 0;
};

struct HandledMessage {
  MessageLabel label;
  Moment started;
  std::chrono::nanoseconds duration;
  const char* outcome;
  std::int64_t version;
};

struct NumberedMessage {
  std::int64_t number;
  HandledMessage handled;
  // JSON, or empty.
  std::string detail;
};

// What an actor says of itself after each message.
struct SelfReport {
  struct Gauge {
    const char* name;
    std::int64_t value;
  };

  // Of an aggregate.
  std::int64_t version = 0;
  std::shared_ptr<const void> state;
  // Messages that it has taken from its mailbox and put off.
  std::int64_t waiting = 0;
  std::vector<Gauge> gauges;
};

enum class ActorStatus { idle, busy, paused, stopped };

struct ActorSummary {
  ActorStatus status = ActorStatus::stopped;
  std::int64_t mailbox = 0;
  double rate = 0;
  std::int64_t messages = 0;
  std::chrono::nanoseconds busy{0};
  std::int64_t restarts = 0;
  std::int64_t version = 0;
  bool has_error = false;
};

struct ActorDetails {
  struct Error {
    Moment at;
    std::string text;
  };

  ActorSummary summary;
  SelfReport report;
  const char* current_message = nullptr;
  Moment busy_since;
  // Oldest first.
  std::vector<NumberedMessage> recent;
  std::vector<MessageLabel> held;
  std::optional<Error> last_error;
  std::optional<Moment> paused_until;
  std::optional<Moment> traced_until;
  bool can_pause = false;
};

// The window into one actor. The actor writes to it between messages and never holds its lock while
// it works, so any thread can read it however stuck the actor is.
class Probe {
 public:
  Probe(ActorKind& kind, std::string id) : kind(kind), id(std::move(id)) {}

  ActorKind& kind;
  const std::string id;

  // For the actor. `proceed` makes it look at its held messages; without one it cannot be paused.
  void start(std::function<void()> proceed);
  void end();
  void note_arrival();
  void note_dropped();
  Moment begin_message(const char* message, const ActorKind* sender);
  template <class Function>
  void end_message(HandledMessage handled, std::string detail, Function update_report) {
    const std::lock_guard lock(mutex_);
    update_report(report_);
    record(handled, std::move(detail));
  }
  void note_error(std::string text);
  void note_restart();

  bool is_paused() const { return is_before(paused_until_); }
  bool is_traced() const { return is_before(traced_until_); }
  // The pause ends once it holds limits::held_messages.
  void note_held(const MessageLabel& label);
  // True if the oldest held message may pass now, which it then must.
  bool release_held();

  // For whoever looks.
  ActorSummary summary(Moment now) const;
  ActorDetails details() const;
  // Oldest first. While the actor is traced, they reach further back than the recent ones.
  std::vector<NumberedMessage> messages_after(std::int64_t number) const;

  // For the debugger. Moment() ends the pause or trace.
  void pause_until(Moment end);
  void trace_until(Moment end);
  void step();
  // Acts on a pause or trace that has run out. False if neither is left.
  bool is_still_watched();

 private:
  // Few actors ever need it.
  struct Debugging {
    std::deque<NumberedMessage> trace;
    std::deque<MessageLabel> held;
    std::size_t steps = 0;
    std::optional<ActorDetails::Error> last_error;
  };

  static bool is_before(Moment end) { return end != Moment() && Moment::clock::now() < end; }
  Debugging& debugging();
  void record(HandledMessage handled, std::string detail);
  ActorSummary summary_locked(Moment now) const;
  std::vector<NumberedMessage> recent_locked() const;
  void proceed();

  std::atomic<bool> is_running_ = false;
  std::atomic<std::int64_t> mailbox_ = 0;
  std::atomic<const char*> current_message_ = nullptr;
  std::atomic<Moment> busy_since_{};
  std::atomic<Moment> paused_until_{};
  std::atomic<Moment> traced_until_{};

  mutable std::mutex mutex_;
  std::function<void()> proceed_;
  SelfReport report_;
  std::int64_t messages_ = 0;
  std::int64_t restarts_ = 0;
  std::chrono::nanoseconds busy_{0};
  // Messages in the latest limits::rate_window that had any, and in the one before it.
  std::int64_t window_ = 0;
  std::int32_t in_window_ = 0;
  std::int32_t in_window_before_ = 0;
  // A ring, once it is full.
  std::vector<HandledMessage> recent_;
  std::unique_ptr<Debugging> debugging_;
};

using SharedProbe = std::shared_ptr<Probe>;

}  // namespace ordercast
