#include "actors/core/term.hpp"

#include "actors/core/committer.hpp"
#include "actors/core/directory.hpp"
#include "actors/core/front_desk.hpp"
#include "actors/core/journal.hpp"
#include "actors/core/loader.hpp"
#include "actors/core/provider_caller.hpp"
#include "actors/core/recovery.hpp"
#include "actors/core/timekeeper.hpp"

namespace ordercast {
namespace {

void with_actors(const Wiring& wiring, const auto& function) {
  function(wiring.front_desk, wiring.directory, wiring.loader, wiring.journal, wiring.committer,
           wiring.provider_caller, wiring.timekeeper);
}

}  // namespace

Term::Term(caf::actor_system& system, const CoreSettings& settings,
           std::unique_ptr<JournalStore> store, OutboxTail& tail,
           const std::function<void()>& changed)
    : wiring_(std::make_shared<Wiring>(system, settings.clock, settings.vitals)) {
  messages::Recover recover = find_unfinished_reactions(*store, [&] {
    ++*flows_to_recover_;
    return Reply([left = flows_to_recover_, changed](const Result& result) {
      if (result.ending == Result::Ending::answered && --*left == 0) changed();
    });
  });
  tail.skip_to(store->head());

  wiring_->front_desk = spawn_actor<FrontDesk>(system, wiring_);
  wiring_->directory = spawn_actor<Directory>(system, wiring_);
  wiring_->loader = spawn_actor<Loader, own_thread>(system, wiring_, store->open_side_store());
  wiring_->journal = spawn_actor<Journal>(system, wiring_, &tail, store->head());
  wiring_->provider_caller = spawn_actor<ProviderCaller>(system, wiring_, settings.gateways);
  wiring_->timekeeper =
      spawn_actor<Timekeeper, own_thread>(system, wiring_, store->open_side_store());
  wiring_->committer =
      spawn_actor<Committer, own_thread>(system, wiring_, std::move(store), heard_at_);

  const auto on_end = [failed = has_failed_, changed] {
    *failed = true;
    changed();
  };
  with_actors(*wiring_, [&](const auto&... actors) { (actors->attach_functor(on_end), ...); });
  tell(wiring_->journal, std::move(recover));
}

Term::~Term() {
  with_actors(*wiring_, [&](const auto&... actors) { stop_actors(wiring_->system, actors...); });
}

void Term::tick() const {
  tell(wiring_->front_desk, messages::Tick{});
  tell(wiring_->journal, messages::Tick{});
  tell(wiring_->committer, messages::Tick{});
  tell(wiring_->directory, messages::Tick{});
  tell(wiring_->provider_caller, messages::Tick{});
  // An order whose payment is still being recovered must not expire first.
  if (has_recovered()) tell(wiring_->timekeeper, messages::Tick{});
}

}  // namespace ordercast
