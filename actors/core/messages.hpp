#pragma once

#include <future>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "actors/core/errand.hpp"
#include "actors/core/payment_gateway.hpp"
#include "actors/core/step.hpp"
#include "actors/inspection/vitals.hpp"
#include "actors/runtime/host.hpp"
#include "persistence/journal/aggregate_tables.hpp"
#include "persistence/system/clock.hpp"

// The map of the writer: every actor, and what it can be told.
//
//   front desk -> directory -> aggregate -> journal -> committer
//                     ^                      |  |
//                     +----- reactions ------+  +-> front desk, provider caller (once committed)
namespace ordercast {

struct NewEvent {
  Event event;
  // Complete but for its position.
  std::shared_ptr<StoredEvent> stored;
};

namespace messages {

struct Tick {};

// To an aggregate.
struct Run {
  Step step;
};
struct Loaded {
  std::optional<StoredState> state;
};
struct EarlierFlowFirm {};
struct Reload {
  AggregateRef aggregate;
};
using AggregateActor = ActorOf<Run, Loaded, EarlierFlowFirm, Reload>;

// To the front desk.
struct Submit {
  SharedFlow flow;
};
struct KeysFound {
  std::vector<IdempotencyRecord> records;
};
struct KeysListed {
  std::vector<std::string> keys;
};
struct FlowsCommitted {
  std::vector<SharedFlow> flows;
};
// One of its steps waits at a paused actor. It comes by way of the journal.
struct FlowHeld {
  SharedFlow flow;
};
using FrontDeskActor = ActorOf<Submit, KeysFound, KeysListed, FlowsCommitted, FlowHeld, Tick>;

// To the directory.
struct Route {
  std::vector<Step> steps;
};
// The directory returns it to the journal, behind the steps that it was sent before.
struct Echo {};
struct Attend {
  AggregateRef aggregate;
  Errand errand;
  std::shared_ptr<std::promise<Attendance>> done;
};
using DirectoryActor = ActorOf<Route, Echo, Tick, Attend>;

// To the loader.
struct Load {
  AggregateRef aggregate;
  AggregateActor actor;
};
struct FindKeys {
  std::vector<std::string> keys;
};
struct LoadGathered {};
using LoaderActor = ActorOf<Load, FindKeys, LoadGathered>;

// To the journal.
struct StepDone {
  Step step;
  std::int64_t version_before = 0;
  Snapshot after;
  std::vector<NewEvent> events;
  std::optional<Refusal> refusal;
  std::optional<std::string> failure;
};
struct StepDropped {
  SharedFlow flow;
};
struct WakeWhenFirm {
  SharedFlow flow;
  AggregateActor actor;
};
struct LoadAfterCommit {
  Load load;
};
struct Recover {
  // Reactions that an earlier writer left undone, in the order of their events.
  std::vector<Step> steps;
  // Events that could not be decoded, which the checkpoint must not pass.
  std::vector<Position> damaged;
};
struct Committed {
  int batches;
  // Handed back, so that the committer spends no time between commits on freeing it.
  Batch written;
};
// The first step of a new flow.
struct Admit {
  Step step;
};
struct NextRound {};
using JournalActor = ActorOf<Admit, StepDone, StepDropped, WakeWhenFirm, LoadAfterCommit, Recover,
                             Committed, Echo, NextRound, Tick, FlowHeld>;

// To the committer.
struct Commit {
  Batch batch;
};
struct CommitGathered {};
using CommitterActor = ActorOf<Commit, CommitGathered, Tick>;

// To the provider caller.
struct CallProvider {
  ProviderCall call;
  // A flow that counts the call as one of its steps, or null.
  SharedFlow waiting;
};
struct ProviderReplied {
  ProviderCall call;
  std::optional<ProviderAnswer> answer;
};
using ProviderCallerActor = ActorOf<CallProvider, ProviderReplied, Tick>;

// To the timekeeper.
struct DeadlineHandled {};
struct ListKeys {
  std::string after;
};
using TimekeeperActor = ActorOf<Tick, DeadlineHandled, ListKeys>;

}  // namespace messages

// What the actors of one term as the writer share. The handles are set before any message flows.
struct Wiring {
  caf::actor_system& system;
  Clock clock;
  std::shared_ptr<Vitals> vitals;
  messages::FrontDeskActor front_desk;
  messages::DirectoryActor directory;
  messages::LoaderActor loader;
  messages::JournalActor journal;
  messages::CommitterActor committer;
  messages::ProviderCallerActor provider_caller;
  messages::TimekeeperActor timekeeper;
};

using SharedWiring = std::shared_ptr<const Wiring>;

}  // namespace ordercast
