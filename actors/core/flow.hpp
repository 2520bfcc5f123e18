#pragma once

#include <atomic>
#include <functional>
#include <limits>
#include <memory>
#include <vector>

#include "actors/core/request.hpp"
#include "persistence/system/new_uuid.hpp"

namespace ordercast {

// Two more lines cost the actors about as much as one more order.
inline std::size_t weight_of(const Command& command) {
  const auto* placing = std::get_if<PlaceOrder>(std::get_if<OrderCommand>(&command));
  return 1 + (placing != nullptr ? placing->lines.size() / 2 : 0);
}

// A command from outside, or a deadline, and every reaction that follows from it. A flow settles
// when its last step has reached the journal, and is answered when that step is committed.
struct Flow {
  explicit Flow(Request started_by)
      : request(std::move(started_by)),
        subject(request.subject ? *request.subject : target_of(request.command)) {}

  Request request;
  AggregateRef subject;
  std::size_t weight = weight_of(request.command);
  std::shared_ptr<const void> ticket;
  std::string correlation_id =
      request.follows ? std::string(request.follows->correlation_id) : format_uuid(new_uuid());
  // The position of its first event, which says which of two flows came first.
  Position rank = std::numeric_limits<Position>::max();
  // Its provisional decisions count as made: it has settled, or is held at a paused actor.
  std::atomic<bool> is_firm = false;
  // True if it only finishes what an earlier request under the same key began.
  bool is_resumed = false;

  // The journal's until the flow is committed.
  int open_steps = 1;
  Outcome outcome;
  std::optional<Answer> answer = request.foregone;
  bool has_key_row = false;
  std::vector<std::function<void()>> when_firm;

  bool has_lasting_answer() const { return answer && answer->status < 500; }
};

using SharedFlow = std::shared_ptr<Flow>;

}  // namespace ordercast
