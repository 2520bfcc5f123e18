#pragma once

#include <optional>
#include <string>
#include <vector>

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

// Everything that one commit writes.
struct Batch {
  std::vector<AggregateWrite> aggregates;
  SharedEvents events;
  std::vector<HandledMark> marks;
  std::vector<ParkedReaction> parked;
  std::vector<std::string> unparked;
  std::vector<OrderDetails> details;
  std::vector<IdempotencyRecord> new_keys;
  // Keys that an earlier commit wrote without their answers.
  std::vector<IdempotencyRecord> answered_keys;
  Position head = 0;
  Position checkpoint = 0;
};

}  // namespace ordercast
