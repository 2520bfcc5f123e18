#include <map>

#include "persistence/forms/json_writer.hpp"
#include "persistence/system/new_uuid.hpp"
#include "web/events/cloud_event.hpp"
#include "web/inspection/actor_views.hpp"
#include "web/inspection/order_dossier.hpp"

namespace ordercast {
namespace {

// What set a flow off, going by its first event.
std::string occasion_of(const std::string& first_event) {
  static const std::map<std::string, std::string> occasions{
      {"order.placed", "Place the order"},
      {"order.amendment_requested", "Amend the order"},
      {"order.amended", "Amend the order"},
      {"order.details_changed", "Change the details"},
      {"order.hold_extended", "Extend the hold"},
      {"order.payment_requested", "Pay"},
      {"order.capture_requested", "Capture the payment"},
      {"order.shipped", "Ship"},
      {"order.delivered", "Record the delivery"},
      {"order.cancelled", "Cancel"},
      {"order.returned", "Take a return"},
      {"order.expired", "The hold runs out"},
      {"order.expiry_deferred", "The hold runs out"},
      {"payment.call_queued", "Ask the provider"},
      {"payment.call_repeated", "Ask the provider again"},
      {"payment.call_answered", "The provider answers"}};
  const auto known = occasions.find(first_event);
  return known != occasions.end() ? known->second : first_event;
}

class Waterfall {
 public:
  void add_event(const StoredEvent& event) {
    const std::size_t request = request_of(event);
    const std::optional<std::size_t> cause = cause_of(event);
    const std::size_t parent = cause.value_or(request);
    // The notifier continues a request's flow after its answer.
    const bool is_awaited = event.aggregate_type != Notification::kind;
    if (is_awaited) spans_[request].end = std::max(spans_[request].end, event.time);
    const bool is_setback = event.type.ends_with("refused") || event.type.ends_with("failed") ||
                            event.type.ends_with("declined") || event.type.ends_with("rejected");
    by_position_[event.position] = by_event_id_[event.id] =
        add({parent,
             "event",
             std::string(event.type),
             cause ? spans_[parent].end : spans_[parent].start,
             event.time,
             is_setback,
             {{"event_id", event.id},
              {"sequence", sequence_text(event.position)},
              {"version", event.aggregate_version},
              {"data", payload_view(event)}},
             {{"kind", event.aggregate_type}, {"id", event.aggregate_id}}});
    spans_.back().is_awaited = is_awaited;
    if (event.type == "payment.call_queued" || event.type == "payment.call_repeated") {
      open_calls_[{event.correlation_id, event.aggregate_id}] = spans_.back().number;
    }
  }

  void add_commit(const CommitRecord& commit) {
    const auto first = by_position_.upper_bound(commit.last_position - commit.events);
    const auto own = std::distance(first, by_position_.upper_bound(commit.last_position));
    std::size_t request = first->second;
    while (spans_[request].parent) request = *spans_[request].parent;
    const Time start{Time::duration(commit.started_us)};
    const Time end = start + Time::duration(std::int64_t(commit.duration_ms * 1000));
    if (spans_[first->second].is_awaited) spans_[request].end = std::max(spans_[request].end, end);
    add({request,
         "commit",
         "Commit",
         start,
         end,
         false,
         {{"events", commit.events}, {"own_events", own}}});
  }

  void add_attempt(const Attempt& attempt, const std::string& endpoint_name) {
    const std::size_t event = by_position_.at(attempt.position);
    const AttemptResult& result = attempt.result;
    // The log keeps whole milliseconds.
    const Time start = std::max(attempt.time, spans_[event].end);
    add({event,
         "attempt",
         endpoint_name,
         start,
         start + result.duration,
         !result.is_success(),
         {{"endpoint_id", attempt.endpoint_id},
          {"attempt", attempt.number},
          {"status", result.status != 0 ? Json(result.status) : Json()},
          {"error", result.is_success() ? Json() : Json(result.error)}}});
  }

  void add_parked(const ParkedReaction& parked) {
    const auto event = by_position_.find(parked.reaction.position);
    add({event != by_position_.end() ? std::optional(event->second) : std::nullopt,
         "parked",
         parked.reaction.handler,
         parked.parked_at,
         parked.parked_at,
         true,
         {{"id", parked.id}, {"error", parked.error}},
         {{"kind", name_of(parked.aggregate.kind)}, {"id", parked.aggregate.id}}});
  }

  // A parent is added first and starts no later, so a stable sort keeps it ahead.
  Json view() {
    std::ranges::stable_sort(spans_, {}, &Span::start);
    Json view = Json::array();
    for (const Span& span : spans_) {
      view.push_back({{"id", std::to_string(span.number)},
                      {"parent_id", span.parent ? Json(std::to_string(*span.parent)) : Json()},
                      {"type", span.type},
                      {"label", span.label},
                      {"actor", span.actor},
                      {"start", format_time(span.start)},
                      {"duration_ms",
                       std::chrono::duration<double, std::milli>(span.end - span.start).count()},
                      {"is_failure", span.is_failure},
                      {"detail", span.detail}});
    }
    return view;
  }

 private:
  struct Span {
    std::optional<std::size_t> parent;
    const char* type;
    std::string label;
    Time start;
    Time end;
    bool is_failure;
    Json detail;
    Json actor;
    std::size_t number = 0;
    bool is_awaited = true;
  };

  // Clocks differ between writers, and may step.
  std::size_t add(Span span) {
    if (span.parent) span.start = std::max(span.start, spans_[*span.parent].start);
    span.end = std::max(span.end, span.start);
    span.number = spans_.size();
    return spans_.emplace_back(std::move(span)).number;
  }

  // A provider's answer names no cause, but follows from the call that the same flow made.
  std::optional<std::size_t> cause_of(const StoredEvent& event) const {
    if (by_event_id_.contains(event.causation_id)) return by_event_id_.at(event.causation_id);
    const auto call = open_calls_.find({event.correlation_id, event.aggregate_id});
    return call != open_calls_.end() ? std::optional(call->second) : std::nullopt;
  }

  // A correlation id is drawn as its request arrives.
  std::size_t request_of(const StoredEvent& event) {
    const auto [known, is_new] =
        by_correlation_id_.try_emplace(event.correlation_id, spans_.size());
    if (!is_new) return known->second;
    const Time start =
        std::min(time_of_uuid(parse_uuid(event.correlation_id)).value_or(event.time), event.time);
    return add(
        {std::nullopt,
         "request",
         occasion_of(std::string(event.type)),
         start,
         event.time,
         false,
         {{"correlation_id", event.correlation_id}, {"traceparent", to_form(event.traceparent)}}});
  }

  std::vector<Span> spans_;
  // The events outlive this.
  std::map<std::string_view, std::size_t> by_correlation_id_;
  std::map<std::string_view, std::size_t> by_event_id_;
  std::map<Position, std::size_t> by_position_;
  // By flow and payment.
  std::map<std::pair<std::string_view, std::string_view>, std::size_t> open_calls_;
};

}  // namespace

Json spans_view(const OrderDossier& dossier) {
  Waterfall waterfall;
  for (const SharedEvent& event : dossier.story.events) waterfall.add_event(*event);
  for (const CommitRecord& commit : dossier.commits) waterfall.add_commit(commit);
  for (const ParkedReaction& parked : dossier.story.parked) waterfall.add_parked(parked);
  for (const OrderDossier::Delivery& delivery : dossier.deliveries) {
    for (const Attempt& attempt : delivery.attempts) {
      waterfall.add_attempt(attempt, delivery.endpoint_name());
    }
  }
  return waterfall.view();
}

}  // namespace ordercast
