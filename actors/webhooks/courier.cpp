#include "actors/webhooks/courier.hpp"

#include <algorithm>
#include <set>

#include "domain/webhooks/limits.hpp"
#include "persistence/forms/event_catalogue.hpp"

namespace ordercast {

Courier::Courier(RelayStore& store, const OutboxTail& tail, Lease lease,
                 const StoredEndpoint& stored)
    : store_(store),
      tail_(tail),
      lease_(std::move(lease)),
      types_(published_types_matching(stored.endpoint.settings.event_types)),
      read_position_(stored.position),
      unsaved_{.cursor = stored.position, .circuit_is_open = stored.circuit_is_open},
      jitter_(std::hash<std::string>()(lease_.endpoint_id) + lease_.epoch) {
  change_to(stored);
}

void Courier::change_to(const StoredEndpoint& stored) {
  if (endpoint_ && (endpoint_->settings.url != stored.endpoint.settings.url ||
                    endpoint_->status != stored.endpoint.status)) {
    breaker_ = {};
    pace_ = {};
  }
  endpoint_ = std::make_shared<const Endpoint>(stored.endpoint);
  lease_.endpoint_version = stored.version;
  is_gone_ = unsaved_.is_gone;
}

Time Courier::work(Time now, const Send& send) {
  if (is_active() && may_read_ahead()) read_ahead();
  const bool may_retry = is_active() && may_have_failures_ &&
                         queue_.retried_keys() <= limits::retried_keys_per_endpoint / 2;
  if (may_retry && next_retry_at_ <= now) load_due_retries(now);
  if (is_active() && !has_lost_lease_) send_ready(now, send);
  if (has_unsaved_progress() && now - saved_at_ >= limits::progress_interval) {
    save_progress();
    saved_at_ = now;
  }
  if (has_lost_lease_) return Time::max();

  const Time save_at = has_unsaved_progress() ? saved_at_ + limits::progress_interval : Time::max();
  if (!is_active()) return save_at;
  // One page a call, so that a long way to go for one endpoint does not hold up the others.
  if (may_read_ahead()) return now;
  return std::min({save_at, next_send_at().value_or(Time::max()),
                   may_retry && may_have_failures_ ? next_retry_at_ : Time::max()});
}

void Courier::send_ready(Time now, const Send& send) {
  while (next_send_at().value_or(Time::max()) <= now) {
    const bool is_probe = breaker_.is_open();
    Delivery delivery{
        is_probe ? queue_.take_probe() : queue_.take(endpoint_->settings.batch_size.value_or(1)),
        now, is_probe};
    pace_.note_request(endpoint_->settings.rate_limit_per_second, now);
    ++in_flight_;
    // Only now, so that contact details erased meanwhile are not sent from memory.
    SharedEvents events = store_.with_messages(delivery.shipment);
    send(endpoint_, std::move(events), std::move(delivery));
  }
}

bool Courier::is_active() const {
  return endpoint_->status == EndpointStatus::active && !is_gone_;
}

bool Courier::is_eager() const {
  return is_active() && !breaker_.is_open() && in_flight_ < endpoint_->settings.concurrency;
}

std::optional<Time> Courier::next_send_at() const {
  const int most_in_flight = breaker_.is_open() ? 1 : endpoint_->settings.concurrency;
  if (!queue_.has_ready() || in_flight_ >= most_in_flight) return std::nullopt;
  return std::max(pace_.next_request_at(), breaker_.is_open() ? breaker_.next_probe_at() : Time());
}

bool Courier::may_read_ahead() const {
  return queue_.undone_count() < limits::queued_events_per_endpoint &&
         read_position_ < tail_.head();
}

void Courier::read_ahead() {
  auto [events, through] = tail_.read_types(std::bind_front(&RelayStore::events_of_types, &store_),
                                            types_, read_position_, limits::outbox_page);
  std::set<std::string, std::less<>> held;
  if (may_have_failures_ && !events.empty()) {
    if (!unsaved_.failures.empty()) save_progress();
    if (has_lost_lease_) return;
    std::vector<std::string> keys;
    for (const SharedEvent& event : events) keys.emplace_back(event->ordering_key);
    for (std::string& key : store_.held_keys_among(lease_.endpoint_id, keys)) {
      held.insert(std::move(key));
    }
  }
  for (SharedEvent& event : events) {
    if (!held.contains(event->ordering_key)) queue_.add(std::move(event));
  }
  read_position_ = through;
}

void Courier::load_due_retries(Time now) {
  if (!unsaved_.failures.empty()) save_progress();
  if (has_lost_lease_) return;
  const auto failures = store_.soonest_failures(lease_.endpoint_id, read_position_,
                                                limits::retried_keys_per_endpoint);
  if (failures.empty()) may_have_failures_ = store_.has_failures(lease_.endpoint_id);
  next_retry_at_ = failures.size() == limits::retried_keys_per_endpoint ? now : Time::max();
  for (const auto& [key, failure] : failures) {
    if (*failure.next_attempt_at > now) {
      next_retry_at_ = *failure.next_attempt_at;
      break;
    }
    if (queue_.lane_of(key) == nullptr) continue_key(key, failure);
  }
}

// Queues the key's next events, or hands the key back to the cursor if it has caught up.
void Courier::continue_key(const std::string& key, const Failure& failure) {
  const SharedEvents events = store_.events_of_key(key, types_, failure.position - 1,
                                                   read_position_, limits::events_per_retried_key);
  if (events.empty()) {
    unsaved_.failures[key].reset();
  } else {
    queue_.add_retry(events, events.front()->position == failure.position ? failure.attempts : 0);
  }
}

void Courier::finish(const Delivery& delivery, const DeliveryResult& result, Time now,
                     std::vector<Attempt>& log) {
  --in_flight_;
  const int attempt = queue_.lane_of(delivery.shipment.front()->ordering_key)->attempts + 1;
  // A gateway's reply may quote the customer's details, which no erasure would find in the log.
  const bool is_personal = std::ranges::any_of(delivery.shipment, [](const SharedEvent& event) {
    return event->type == event_type<NotificationRequested>.name;
  });
  for (const SharedEvent& event : delivery.shipment) {
    log.push_back({lease_.endpoint_id, delivery.sent_at, event->position, std::string(event->id),
                   std::string(event->type), attempt, result.attempt});
    if (is_personal) log.back().result.reply.clear();
  }
  if (result.attempt.is_success()) return succeed(delivery.shipment, now);
  fail(delivery, result, now);
}

void Courier::succeed(const DeliveryQueue::Shipment& shipment, Time now) {
  breaker_.note_success();
  for (const SharedEvent& last : queue_.mark_delivered(shipment)) {
    const Failure rest{.position = last->position + 1, .next_attempt_at = now, .failed_at = now};
    const std::string key(last->ordering_key);
    unsaved_.failures[key] = rest;
    if (queue_.lane_of(key) == nullptr) continue_key(key, rest);
  }
}

void Courier::fail(const Delivery& delivery, const DeliveryResult& result, Time now) {
  const StoredEvent& first = *delivery.shipment.front();
  const int status = result.attempt.status;
  if (status == 410) is_gone_ = unsaved_.is_gone = true;
  // Requests that were already under way when it opened are not probes, and change nothing.
  if (!result.is_damaged && breaker_.is_open() == delivery.is_probe) {
    breaker_.note_failure(status, queue_.lane_of(first.ordering_key)->attempts == 0, now);
  }
  if (result.retry_after && (status == 429 || breaker_.is_open())) {
    pace_.hold_until(now + *result.retry_after);
  }
  const bool is_events_own_failure = delivery.shipment.size() == 1 &&
                                     (result.is_damaged || (!breaker_.is_open() && status != 410));
  if (is_events_own_failure) return hold_back(first, result, now);
  queue_.put_back(delivery.shipment);
}

void Courier::hold_back(const StoredEvent& event, const DeliveryResult& result, Time now) {
  Failure failure{.position = event.position,
                  .attempts = queue_.lane_of(event.ordering_key)->attempts + 1,
                  .error = result.attempt.error,
                  .failed_at = now};
  const auto retry_at = next_attempt_at(endpoint_->settings, failure.attempts, now,
                                        std::uniform_real_distribution()(jitter_));
  if (retry_at && !result.is_damaged) {
    failure.next_attempt_at =
        std::max(*retry_at, now + result.retry_after.value_or(std::chrono::seconds(0)));
    next_retry_at_ = std::min(next_retry_at_, *failure.next_attempt_at);
  }
  unsaved_.failures[std::string(event.ordering_key)] = std::move(failure);
  may_have_failures_ = true;
  queue_.drop(event.ordering_key);
}

Position Courier::cursor() const {
  return queue_.oldest_undone().value_or(read_position_ + 1) - 1;
}

bool Courier::has_unsaved_progress() const {
  return cursor() != unsaved_.cursor || !unsaved_.failures.empty() || unsaved_.is_gone ||
         breaker_.is_open() != unsaved_.circuit_is_open;
}

// The cursor and the failures that it has passed over are saved together.
void Courier::save_progress() {
  if (has_lost_lease_ || !has_unsaved_progress()) return;
  unsaved_.cursor = cursor();
  unsaved_.circuit_is_open = breaker_.is_open();
  has_lost_lease_ = !store_.save_progress(lease_, unsaved_);
  unsaved_.failures.clear();
  unsaved_.is_gone = false;
}

}  // namespace ordercast
