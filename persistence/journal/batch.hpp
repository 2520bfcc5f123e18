#pragma once

#include <optional>
#include <string>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "domain/aggregates.hpp"
#include "persistence/outbox/stored_event.hpp"

namespace ordercast {

struct AggregateWrite {
  AggregateRef aggregate;
  Snapshot snapshot;
  bool is_new;
};

// Says that one reaction to the event at `position` has run.
struct HandledMark {
  Position position;
  std::string handler;

  auto operator<=>(const HandledMark&) const = default;
};

struct ParkedReaction {
  std::string id;
  // Position 0 stands for a deadline.
  HandledMark reaction;
  AggregateRef aggregate;
  std::string error;
  Time parked_at;
};

struct OrderDetails {
  OrderId order_id;
  std::optional<Document> contact;
  std::optional<Document> shipping_address;
};

// What a request was told. The core stores and returns it without reading the body.
struct Answer {
  int status;
  std::string body;
};

struct IdempotencyRecord {
  std::string key;
  std::string fingerprint;
  // The aggregate that the answer describes.
  std::string subject_id;
  Time expires_at;
  std::optional<Answer> answer;
};

struct KeyWrite {
  IdempotencyRecord record;
  bool is_new;
};

// Writes in their order of arrival, where a later one for the same row replaces the earlier.
template <class Id, class Write>
class LatestWrites {
 public:
  void put(const Id& id, Write write) {
    const auto [known, is_first] = places_.try_emplace(id, writes_.size());
    if (is_first) return writes_.push_back(std::move(write));
    write.is_new = writes_[known->second].is_new;
    writes_[known->second] = std::move(write);
  }

  std::vector<Write>& all() { return writes_; }
  const std::vector<Write>& all() const { return writes_; }

 private:
  std::vector<Write> writes_;
  boost::unordered_flat_map<Id, std::size_t, std::hash<Id>> places_;
};

// Changes that commit together.
struct Batch {
  LatestWrites<AggregateRef, AggregateWrite> aggregates;
  LatestWrites<std::string, KeyWrite> keys;
  SharedEvents events;
  std::vector<HandledMark> marks;
  std::vector<ParkedReaction> parked;
  std::vector<std::string> unparked;
  std::vector<OrderDetails> details;
  Position head = 0;
  Position checkpoint = 0;

  // Adds the batch that follows this one.
  void absorb(Batch next);
};

}  // namespace ordercast
