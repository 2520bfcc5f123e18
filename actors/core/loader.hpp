#pragma once

#include <vector>

#include "actors/core/messages.hpp"
#include "persistence/journal/journal_store.hpp"

namespace ordercast {

// Reads states and idempotency keys on a connection of its own, many at a time.
class Loader {
 public:
  using Handle = messages::LoaderActor;
  static constexpr const char* name = "loader";

  Loader(Self<Handle> self, SharedWiring wiring, std::unique_ptr<SideStore> store)
      : self_(self), wiring_(std::move(wiring)), store_(std::move(store)) {}

  void on(messages::Load message);
  void on(messages::LoadGathered);
  void on(messages::FindKeys message);

 private:
  Self<Handle> self_;
  SharedWiring wiring_;
  std::unique_ptr<SideStore> store_;
  std::vector<messages::Load> gathered_;
};

}  // namespace ordercast
