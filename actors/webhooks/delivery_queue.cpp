#include "actors/webhooks/delivery_queue.hpp"

#include "domain/webhooks/limits.hpp"

namespace ordercast {
namespace {

bool ends_its_key(const DeliveryQueue::Shipment& shipment, std::size_t index) {
  return index + 1 == shipment.size() ||
         shipment[index + 1]->ordering_key != shipment[index]->ordering_key;
}

}  // namespace

void DeliveryQueue::add(SharedEvent event) {
  const auto [lane, is_new] = lanes_.try_emplace(std::string(event->ordering_key));
  if (is_new) ready_.push_back(&lane->second);
  undone_.insert(undone_.end(), event->position);
  lane->second.events.push_back(std::move(event));
}

void DeliveryQueue::add_retry(const SharedEvents& events, int attempts) {
  Lane& lane = lanes_[std::string(events.front()->ordering_key)];
  lane = {{events.begin(), events.end()}, true, attempts, attempts > 0};
  // Ahead of the backlog, as it has waited once already.
  ready_.push_front(&lane);
  ++retried_keys_;
}

DeliveryQueue::Shipment DeliveryQueue::take(std::size_t most_events) {
  Shipment shipment;
  std::size_t bytes = 0;
  const auto has_room = [&] {
    return shipment.size() < most_events && bytes < limits::delivery_bytes;
  };
  while (has_ready() && has_room()) {
    const Lane& lane = *ready_.front();
    if (lane.goes_alone && !shipment.empty()) break;
    if (lane.goes_alone) most_events = 1;
    ready_.pop_front();
    for (auto event = lane.events.begin(); event != lane.events.end() && has_room(); ++event) {
      bytes += (*event)->payload.size();
      shipment.push_back(*event);
    }
  }
  return shipment;
}

DeliveryQueue::Shipment DeliveryQueue::take_probe() {
  Shipment probe{ready_.back()->events.front()};
  ready_.pop_back();
  return probe;
}

SharedEvents DeliveryQueue::mark_delivered(const Shipment& shipment) {
  SharedEvents moved_on;
  for (std::size_t i = 0; i < shipment.size(); ++i) {
    const auto entry = lanes_.find(shipment[i]->ordering_key);
    Lane& lane = entry->second;
    undone_.erase(shipment[i]->position);
    lane.events.pop_front();
    if (!ends_its_key(shipment, i)) continue;
    if (lane.is_retry) moved_on.push_back(shipment[i]);
    lane.attempts = 0;
    lane.goes_alone = false;
    if (lane.events.empty()) {
      retried_keys_ -= std::size_t(lane.is_retry);
      lanes_.erase(entry);
    } else {
      ready_.push_back(&lane);
    }
  }
  return moved_on;
}

void DeliveryQueue::put_back(const Shipment& shipment) {
  for (std::size_t i = 0; i < shipment.size(); ++i) {
    if (!ends_its_key(shipment, i)) continue;
    Lane& lane = lanes_.find(shipment[i]->ordering_key)->second;
    lane.goes_alone = true;
    ready_.push_front(&lane);
  }
}

void DeliveryQueue::drop(std::string_view key) {
  const auto entry = lanes_.extract(lanes_.find(key));
  for (const SharedEvent& event : entry.mapped().events) undone_.erase(event->position);
  retried_keys_ -= std::size_t(entry.mapped().is_retry);
}

const DeliveryQueue::Lane* DeliveryQueue::lane_of(std::string_view key) const {
  const auto entry = lanes_.find(key);
  return entry == lanes_.end() ? nullptr : &entry->second;
}

std::optional<Position> DeliveryQueue::oldest_undone() const {
  if (undone_.empty()) return std::nullopt;
  return *undone_.begin();
}

}  // namespace ordercast
