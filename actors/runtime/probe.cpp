#include "actors/runtime/probe.hpp"

#include <algorithm>
#include <utility>

#include "actors/runtime/census.hpp"
#include "actors/runtime/limits.hpp"

namespace ordercast {

using std::memory_order_relaxed;

void Probe::start(std::function<void()> proceed) {
  const std::lock_guard lock(mutex_);
  proceed_ = std::move(proceed);
  is_running_ = true;
  ++kind.counts.actors;
}

void Probe::end() {
  const std::lock_guard lock(mutex_);
  if (!is_running_.exchange(false)) return;
  proceed_ = nullptr;
  report_ = {};
  paused_until_ = Moment();
  if (debugging_) debugging_->held.clear();
  --kind.counts.actors;
  kind.counts.mailbox -= mailbox_.exchange(0);
}

void Probe::note_arrival() {
  if (!is_running_) return;
  ++mailbox_;
  ++kind.counts.mailbox;
}

void Probe::note_dropped() {
  --mailbox_;
  --kind.counts.mailbox;
}

Moment Probe::begin_message(const char* message, const ActorKind* sender) {
  note_dropped();
  ++kind.counts.from.at(sender != nullptr ? sender->number : 0);
  const Moment now = Moment::clock::now();
  busy_since_.store(now, memory_order_relaxed);
  current_message_.store(message, std::memory_order_release);
  return now;
}

void Probe::record(HandledMessage handled, std::string detail) {
  current_message_.store(nullptr, memory_order_relaxed);
  handled.version = report_.version;
  busy_ += handled.duration;
  kind.counts.busy_ns += handled.duration.count();

  const std::int64_t window = handled.started.time_since_epoch() / limits::rate_window;
  if (window != window_) {
    in_window_before_ = window == window_ + 1 ? in_window_ : 0;
    in_window_ = 0;
    window_ = window;
  }
  ++in_window_;

  if (recent_.size() < limits::recent_messages) {
    // An order hears two messages as it is placed.
    if (recent_.empty()) recent_.reserve(2);
    recent_.push_back(handled);
  } else {
    recent_[messages_ % limits::recent_messages] = handled;
  }
  ++messages_;

  if (!is_traced()) return;
  std::deque<NumberedMessage>& trace = debugging().trace;
  if (trace.size() == limits::traced_messages) trace.pop_front();
  trace.push_back({messages_, handled, std::move(detail)});
}

Probe::Debugging& Probe::debugging() {
  if (!debugging_) debugging_ = std::make_unique<Debugging>();
  return *debugging_;
}

void Probe::note_error(std::string text) {
  const std::lock_guard lock(mutex_);
  // Cut between characters.
  std::size_t size = std::min(text.size(), limits::error_bytes);
  while (size < text.size() && size > 0 && (text[size] & 0xC0) == 0x80) --size;
  text.resize(size);
  debugging().last_error = {Moment::clock::now(), std::move(text)};
}

void Probe::note_restart() {
  const std::lock_guard lock(mutex_);
  ++restarts_;
  ++kind.counts.restarts;
}

void Probe::note_held(const MessageLabel& label) {
  const std::lock_guard lock(mutex_);
  debugging().held.push_back(label);
  if (debugging_->held.size() >= limits::held_messages) paused_until_ = Moment();
}

bool Probe::release_held() {
  const std::lock_guard lock(mutex_);
  auto& [trace, held, steps, last_error] = debugging();
  if (held.empty() || (is_paused() && steps == 0)) return false;
  if (steps > 0) --steps;
  held.pop_front();
  return true;
}

ActorSummary Probe::summary(Moment now) const {
  const std::lock_guard lock(mutex_);
  return summary_locked(now);
}

ActorSummary Probe::summary_locked(Moment now) const {
  // The window before the present one counts for as much as the present one has yet to run.
  using Seconds = std::chrono::duration<double>;
  const double windows_on = Seconds(now.time_since_epoch()) / limits::rate_window - window_;
  const double messages = in_window_ * std::clamp(2 - windows_on, 0.0, 1.0) +
                          in_window_before_ * std::clamp(1 - windows_on, 0.0, 1.0);
  ActorSummary summary{.status = current_message_ ? ActorStatus::busy : ActorStatus::idle,
                       .mailbox = std::max<std::int64_t>(mailbox_, 0) + report_.waiting,
                       .rate = messages / limits::rate_window.count(),
                       .messages = messages_,
                       .busy = busy_,
                       .restarts = restarts_,
                       .version = report_.version,
                       .has_error = debugging_ && debugging_->last_error};
  if (summary.status == ActorStatus::busy) {
    summary.busy += std::max(now - busy_since_.load(), Moment::duration(0));
  }
  if (now < paused_until_.load()) summary.status = ActorStatus::paused;
  if (!is_running_) summary.status = ActorStatus::stopped;
  return summary;
}

std::vector<NumberedMessage> Probe::recent_locked() const {
  std::vector<NumberedMessage> recent;
  for (std::int64_t index = messages_ - std::ssize(recent_); index < messages_; ++index) {
    recent.push_back({index + 1, recent_[index % limits::recent_messages]});
  }
  return recent;
}

ActorDetails Probe::details() const {
  const std::lock_guard lock(mutex_);
  ActorDetails details{.summary = summary_locked(Moment::clock::now()),
                       .report = report_,
                       .current_message = current_message_,
                       .busy_since = busy_since_,
                       .recent = recent_locked(),
                       .can_pause = bool(proceed_)};
  if (is_paused()) details.paused_until = paused_until_;
  if (is_traced()) details.traced_until = traced_until_;
  if (debugging_) {
    details.held.assign(debugging_->held.begin(), debugging_->held.end());
    details.last_error = debugging_->last_error;
  }
  return details;
}

std::vector<NumberedMessage> Probe::messages_after(std::int64_t number) const {
  const std::lock_guard lock(mutex_);
  std::vector<NumberedMessage> messages;
  const auto take_new = [&](const auto& candidates) {
    for (const NumberedMessage& each : candidates) {
      if (each.number <= number) continue;
      messages.push_back(each);
      number = each.number;
    }
  };
  if (debugging_) take_new(debugging_->trace);
  take_new(recent_locked());
  return messages;
}

void Probe::pause_until(Moment end) {
  paused_until_ = end;
  proceed();
}

void Probe::trace_until(Moment end) {
  const std::lock_guard lock(mutex_);
  traced_until_ = end;
  if (!is_traced() && debugging_) debugging_->trace = {};
}

void Probe::step() {
  {
    const std::lock_guard lock(mutex_);
    debugging().steps = std::min(debugging().steps + 1, debugging().held.size());
  }
  proceed();
}

bool Probe::is_still_watched() {
  if (!is_paused() && paused_until_.load() != Moment()) pause_until({});
  if (!is_traced() && traced_until_.load() != Moment()) trace_until({});
  return is_running_ && (is_paused() || is_traced());
}

// Outside the lock: letting go of the actor's last handle ends it, which takes the lock.
void Probe::proceed() {
  std::unique_lock lock(mutex_);
  const std::function<void()> proceed =
      debugging_ && !debugging_->held.empty() ? proceed_ : nullptr;
  lock.unlock();
  if (proceed) proceed();
}

}  // namespace ordercast
