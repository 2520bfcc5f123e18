#include "actors/subscribers/inbox.hpp"

#include <map>

#include "actors/outbox/submit_all.hpp"
#include "actors/runtime/alarm.hpp"
#include "domain/webhooks/limits.hpp"
#include "persistence/forms/descriptions.hpp"
#include "persistence/forms/json_form.hpp"
#include "persistence/inbound/inbound_events.hpp"
#include "persistence/system/new_uuid.hpp"

namespace ordercast {
namespace messages {
struct CatchUp {
  std::function<void(Database&)> then;
};
struct SweepInbox {};
struct InboxTick {};
}  // namespace messages

namespace {

using namespace std::chrono_literals;

// The body of a refusal is its name. What may yet change is a 503, which is not stored.
Answer render_inbound(const Outcome& outcome) {
  if (outcome.failure) return {500, "command_failed"};
  if (!outcome.refusal) return {200, "applied"};
  // A parcel of a partly shipped order is not its last, so it must not wait to deliver the whole.
  if (outcome.refusal == Refusal::order_not_shipped &&
      outcome.subject.as<Order>()->status == OrderStatus::partially_shipped) {
    return {409, enum_name(Refusal::superseded)};
  }
  return {status_after(outcome.refusal) == InboundStatus::waiting ? 503 : 409,
          enum_name(*outcome.refusal)};
}

// The claim is the handled mark: it commits with the effect, so a crash before the event's row is
// updated leads to a replay and not to a second effect. No client's key starts with a space.
Request request_for(const InboundRecord& record) {
  constexpr auto longest_outage = 400 * 24h;
  return {
      .command = command_for(*record.event.fact, PaymentId(new_uuid())),
      .claim = IdempotencyClaim{" inbound " + std::to_string(record.id), "inbound", longest_outage},
      .traceparent = record.event.traceparent,
      .render = render_inbound};
}

InboundOutcome outcome_of(const InboundRecord& record, const Answer& answer, Time now) {
  if (answer.status == 200) return {record.id, InboundStatus::applied, std::nullopt, now};
  if (answer.status == 409) {
    return {record.id, status_after(enum_named<Refusal>(answer.body)), answer.body, now};
  }
  const Time::duration age = now - record.received_at;
  return {record.id, age < limits::inbound_wait ? InboundStatus::waiting : InboundStatus::refused,
          answer.body, now + std::clamp<Time::duration>(age / 10, 250ms, 1min)};
}

class InboxWorker {
 public:
  using Handle = ActorOf<messages::CatchUp, messages::SweepInbox, messages::InboxTick>;
  static constexpr const char* name = "inbox";

  InboxWorker(Self<Handle> self, Core* core, const std::string& database_url, Clock clock)
      : self_(self), core_(*core), database_(database_url), clock_(std::move(clock)) {}

  void on(messages::CatchUp message) {
    waiting_.push_back(std::move(message.then));
    sweep_.set(self_.handle());
  }

  void on(messages::InboxTick) {
    sweep_.set(self_.handle());
    tell_after(500ms, self_.handle(), messages::InboxTick{});
  }

  void on(messages::SweepInbox) {
    sweep_.reset();
    try {
      database_.forget_if_closed();
      const Time start = clock_();
      while (core_.is_writer() && apply(due_inbound(database_, start, limits::inbound_batch)))
        continue;
    } catch (const std::exception& error) {
      spdlog::warn("inbound events wait: {}", error.what());
    }
    for (const auto& then : std::exchange(waiting_, {})) then(database_);
  }

 private:
  // In rounds that hold one event a subject, so each sees what the one before it did.
  // False if there were none.
  bool apply(const std::vector<InboundRecord>& records) {
    std::map<std::string, std::size_t> seen;
    std::vector<std::vector<const InboundRecord*>> rounds;
    for (const InboundRecord& record : records) {
      const std::size_t round = seen[subject_of(*record.event.fact)]++;
      if (round == rounds.size()) rounds.emplace_back();
      rounds[round].push_back(&record);
    }
    for (const auto& round : rounds) apply_round(round);
    return !records.empty();
  }

  void apply_round(const std::vector<const InboundRecord*>& round) {
    std::vector<InboundOutcome> outcomes;
    std::vector<const InboundRecord*> submitted;
    std::vector<Request> requests;
    for (const InboundRecord* record : round) {
      if (is_overtaken(database_, record->event)) {
        outcomes.push_back({record->id, InboundStatus::stale, "later_sequence_applied", clock_()});
      } else {
        submitted.push_back(record);
        requests.push_back(request_for(*record));
      }
    }
    const std::vector<Answer> answers = submit_all(core_, std::move(requests));
    for (std::size_t i = 0; i < answers.size(); ++i) {
      outcomes.push_back(outcome_of(*submitted[i], answers[i], clock_()));
    }
    save_inbound_outcomes(database_, outcomes);
  }

  Self<Handle> self_;
  Core& core_;
  Database database_;
  Clock clock_;
  Alarm<messages::SweepInbox> sweep_;
  std::vector<std::function<void(Database&)>> waiting_;
};

}  // namespace

struct Inbox::Running {
  caf::actor_system& system;
  InboxWorker::Handle actor;
};

Inbox::Inbox(ActorRuntime& runtime, Core& core, const std::string& database_url, Clock clock)
    : running_(std::make_unique<Running>(
          runtime.system(), spawn_actor<InboxWorker, own_thread>(runtime.system(), &core,
                                                                 database_url, std::move(clock)))) {
  tell(running_->actor, messages::InboxTick{});
}

Inbox::~Inbox() {
  stop_actors(running_->system, running_->actor);
}

void Inbox::catch_up(std::function<void(Database&)> then) {
  tell(running_->actor, messages::CatchUp{std::move(then)});
}

}  // namespace ordercast
