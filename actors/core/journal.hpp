#pragma once

#include <deque>
#include <vector>

#include "actors/core/event_bus.hpp"
#include "actors/core/messages.hpp"
#include "actors/outbox/outbox_tail.hpp"

namespace ordercast {

// Puts every change into one order, and hands them to the committer in batches.
//
// Events are broadcast as soon as they are numbered. A reaction is therefore journalled after its
// cause and cannot commit without it. Answers and provider calls leave only after the commit.
class Journal {
 public:
  using Handle = messages::JournalActor;
  static constexpr const char* name = "journal";

  Journal(Self<Handle>, SharedWiring wiring, OutboxTail* tail, Position head)
      : wiring_(std::move(wiring)), tail_(*tail), bus_(wiring_), head_(head) {}

  void on(messages::Admit message);
  void on(messages::StepDone done);
  void on(messages::StepDropped message);
  void on(messages::WakeWhenFirm message);
  void on(messages::LoadAfterCommit message);
  void on(messages::Recover message);
  void on(messages::Committed message);
  void on(messages::Echo);
  void on(messages::Tick);
  void on(messages::FlowHeld message);

  void report(SelfReport& report) const;

 private:
  // What waits for a commit.
  struct Aftermath {
    std::vector<SharedFlow> settled;
    std::vector<messages::CallProvider> calls;
    std::vector<messages::Load> loads;
    std::vector<std::shared_ptr<const void>> pins;
    // To be counted: each event's index in AllFacts.
    std::vector<std::size_t> facts;

    bool is_awaited() const { return !settled.empty() || !calls.empty() || !loads.empty(); }
  };

  void record_change(messages::StepDone& done);
  void record_first_step(messages::StepDone& done);
  void record_reaction(messages::StepDone& done);
  void record_key(Flow& flow);
  void finish_step(const SharedFlow& flow);
  void seal_if_awaited();
  void seal();
  void start_admitted();

  SharedWiring wiring_;
  OutboxTail& tail_;
  EventBus bus_;
  Position head_;

  Batch batch_;
  Aftermath aftermath_;
  // One for each batch that the committer has, oldest first.
  std::deque<Aftermath> sealed_;
  std::vector<Step> admitted_;
  int echoes_ = 0;
  bool awaits_echo_ = false;
  bool has_sealed_since_tick_ = false;
};

}  // namespace ordercast
