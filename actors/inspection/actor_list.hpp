#pragma once

#include <string>
#include <vector>

#include <boost/describe/enum.hpp>

#include "actors/runtime/census.hpp"

namespace ordercast {

// `trouble` puts errors and restarts first, then deep mailboxes, then rates.
enum class ActorOrder { mailbox, rate, busy, restarts, trouble, id };
BOOST_DESCRIBE_ENUM(ActorOrder, mailbox, rate, busy, restarts, trouble, id)
BOOST_DESCRIBE_ENUM(ActorStatus, idle, busy, paused, stopped)
BOOST_DESCRIBE_ENUM(ActorRole, aggregate, system)

struct ActorQuery {
  std::vector<ActorKind*> kinds;
  // Part of an id or of a kind's name, in any case of ASCII letters.
  std::string search;
  ActorOrder order = ActorOrder::rate;
  std::size_t offset = 0;
  std::size_t limit = 0;
};

struct ListedActor {
  SharedProbe probe;
  ActorSummary summary;
};

struct ActorList {
  std::vector<ListedActor> page;
  std::size_t total = 0;
};

ActorList list_actors(const ActorQuery& query);

}  // namespace ordercast
