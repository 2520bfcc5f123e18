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
//
// New flows start in waves. Each round hands out the steps that are ready, and a batch is sealed
// when none is left: half a flow is of use to nobody, and its rows would be written twice.
class Journal {
 public:
  using Handle = messages::JournalActor;
  static constexpr const char* name = "journal";

  Journal(Self<Handle> self, SharedWiring wiring, OutboxTail* tail, Position head)
      : self_(self), wiring_(std::move(wiring)), tail_(*tail), bus_(wiring_), head_(head) {}

  void on(messages::Admit message);
  void on(messages::StepDone done);
  void on(messages::StepDropped message);
  void on(messages::WakeWhenFirm message);
  void on(messages::LoadAfterCommit message);
  void on(messages::Recover message);
  void on(messages::Committed message);
  void on(messages::Echo);
  void on(messages::NextRound);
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
  void record_reaction(const messages::StepDone& done);
  void record_key(Flow& flow);
  void finish_step(const SharedFlow& flow);
  void plan_round();
  void add_next_wave(std::vector<Step>& steps);
  void seal();

  Self<Handle> self_;
  SharedWiring wiring_;
  OutboxTail& tail_;
  EventBus bus_;
  Position head_;

  Batch batch_;
  Aftermath aftermath_;
  std::vector<Step> reactions_done_;
  // One for each batch that the committer has, oldest first.
  std::deque<Aftermath> sealed_;
  std::deque<Step> admitted_;
  int rounds_ = 0;
  bool has_round_planned_ = false;
  bool has_sealed_since_tick_ = false;
};

}  // namespace ordercast
