#pragma once

#include <vector>

#include "actors/core/messages.hpp"

namespace ordercast {

// Reads states and idempotency keys on a connection of its own, many at a time.
class Loader {
 public:
  using Handle = messages::LoaderActor;
  static constexpr const char* name = "loader";

  Loader(Self<Handle> self, SharedWiring wiring, const std::string& database_url)
      : self_(self), wiring_(std::move(wiring)), database_(database_url) {}

  void on(messages::Load message);
  void on(messages::LoadGathered);
  void on(messages::FindKeys message);

 private:
  Self<Handle> self_;
  SharedWiring wiring_;
  Database database_;
  std::vector<messages::Load> gathered_;
};

}  // namespace ordercast
