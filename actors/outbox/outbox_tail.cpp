#include "actors/outbox/outbox_tail.hpp"

#include <algorithm>

#include "domain/limits.hpp"
#include "persistence/outbox/outbox.hpp"

namespace ordercast {
namespace {

std::size_t footprint(const StoredEvent& event) {
  constexpr std::size_t ids_and_keys = 256;
  return sizeof(event) + ids_and_keys + event.payload.size();
}

}  // namespace

Position OutboxTail::head() const {
  const std::lock_guard lock(mutex_);
  return head_;
}

std::optional<SharedEvents> OutboxTail::remembered(Position after, Position through) const {
  const std::lock_guard lock(mutex_);
  if (through <= after) return SharedEvents();
  if (head_ - after > std::ssize(events_) || through > head_) return std::nullopt;
  return SharedEvents(events_.end() - (head_ - after), events_.end() - (head_ - through));
}

SharedEvents OutboxTail::read(Database& database, Position after, std::size_t limit) const {
  const Position through = std::min<Position>(head(), after + limit);
  std::optional<SharedEvents> events = remembered(after, through);
  return events ? std::move(*events) : events_after(database, after, through - after);
}

OutboxTail::Stretch OutboxTail::read_types(const ReadStored& read_stored,
                                           const std::vector<std::string>& types, Position after,
                                           std::size_t length) const {
  const Position through = std::clamp<Position>(head(), after, after + length);
  std::optional<SharedEvents> events = remembered(after, through);
  if (!events) return {read_stored(types, after, through, length), through};
  std::erase_if(*events, [&](const SharedEvent& event) {
    return !std::ranges::contains(types, event->type);
  });
  return {std::move(*events), through};
}

OutboxTail::Stretch OutboxTail::read_types(Database& database,
                                           const std::vector<std::string>& types, Position after,
                                           std::size_t length) const {
  return read_types(std::bind_front(events_of_types, std::ref(database)), types, after, length);
}

OutboxTail::Subscription OutboxTail::on_growth(std::function<void()> wake) {
  const std::lock_guard lock(readers_mutex_);
  const auto entry = readers_.insert(readers_.end(), std::move(wake));
  return {&*entry, [this, entry](const void*) {
            const std::lock_guard lock(readers_mutex_);
            readers_.erase(entry);
          }};
}

void OutboxTail::append(const SharedEvents& events) {
  if (events.empty()) return;
  // Freed after the lock is released.
  SharedEvents dropped;
  {
    const std::lock_guard lock(mutex_);
    for (const SharedEvent& event : events) {
      bytes_ += footprint(*event);
      events_.push_back(event);
    }
    head_ = events.back()->position;
    while (bytes_ > limits::outbox_tail_bytes) dropped.push_back(take_oldest());
  }
  wake_readers();
}

void OutboxTail::skip_to(Position head) {
  {
    const std::lock_guard lock(mutex_);
    if (head == head_) return;
    head_ = head;
    events_.clear();
    bytes_ = 0;
  }
  wake_readers();
}

void OutboxTail::forget_before(Time time) {
  SharedEvents dropped;
  const std::lock_guard lock(mutex_);
  while (!events_.empty() && events_.front()->time < time) dropped.push_back(take_oldest());
}

SharedEvent OutboxTail::take_oldest() {
  SharedEvent oldest = std::move(events_.front());
  events_.pop_front();
  bytes_ -= footprint(*oldest);
  return oldest;
}

void OutboxTail::wake_readers() {
  const std::lock_guard lock(readers_mutex_);
  for (const auto& wake : readers_) wake();
}

}  // namespace ordercast
