#include "actors/outbox/outbox_tail.hpp"

#include <algorithm>

#include "domain/limits.hpp"
#include "persistence/outbox/outbox.hpp"

namespace ordercast {
namespace {

std::size_t footprint(const StoredEvent& event) {
  constexpr std::size_t ids_and_keys = 256;
  return sizeof(event) + ids_and_keys + event.payload.capacity();
}

}  // namespace

Position OutboxTail::head() const {
  const std::lock_guard lock(mutex_);
  return head_;
}

SharedEvents OutboxTail::read(Database& database, Position after, std::size_t limit) const {
  std::unique_lock lock(mutex_);
  if (after >= head_) return {};
  const std::int64_t behind = head_ - after;
  const std::int64_t count = std::min<std::int64_t>(behind, limit);
  if (behind <= std::ssize(events_))
    return {events_.end() - behind, events_.end() - behind + count};
  lock.unlock();
  return events_after(database, after, count);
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
    for (; bytes_ > limits::outbox_tail_bytes; events_.pop_front()) {
      bytes_ -= footprint(*events_.front());
      dropped.push_back(std::move(events_.front()));
    }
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

void OutboxTail::wake_readers() {
  const std::lock_guard lock(readers_mutex_);
  for (const auto& wake : readers_) wake();
}

}  // namespace ordercast
