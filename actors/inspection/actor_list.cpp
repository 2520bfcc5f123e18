#include "actors/inspection/actor_list.hpp"

#include <algorithm>
#include <cstring>
#include <tuple>

namespace ordercast {
namespace {

std::array<double, 3> weight_of(const ActorSummary& actor, ActorOrder order) {
  switch (order) {
    case ActorOrder::mailbox:
      return {double(actor.mailbox), actor.rate};
    case ActorOrder::rate:
      return {actor.rate};
    case ActorOrder::busy:
      return {double(actor.busy.count())};
    case ActorOrder::restarts:
      return {double(actor.restarts)};
    case ActorOrder::trouble:
      return {double(actor.restarts + int{actor.has_error}), double(actor.mailbox), actor.rate};
    case ActorOrder::id:
      break;
  }
  return {};
}

bool mentions(const std::string& text, const std::string& part) {
  return strcasestr(text.c_str(), part.c_str()) != nullptr;
}

}  // namespace

ActorList list_actors(const ActorQuery& query) {
  const auto comes_first = [&](const ListedActor& one, const ListedActor& other) {
    const auto ones = weight_of(one.summary, query.order);
    const auto others = weight_of(other.summary, query.order);
    return std::tie(others, one.probe->id, one.probe->kind.name) <
           std::tie(ones, other.probe->id, other.probe->kind.name);
  };
  // A heap of the best so far, with the least of them on top.
  ActorList list;
  std::vector<ListedActor>& best = list.page;
  const Moment now = Moment::clock::now();
  for (const ActorKind* kind : query.kinds) {
    const bool takes_all = mentions(kind->name, query.search);
    kind->for_each([&](const SharedProbe& probe) {
      if (!takes_all && !mentions(probe->id, query.search)) return;
      ++list.total;
      ListedActor actor{probe, probe->summary(now)};
      if (best.size() == query.offset + query.limit) {
        if (!comes_first(actor, best.front())) return;
        std::ranges::pop_heap(best, comes_first);
        best.pop_back();
      }
      best.push_back(std::move(actor));
      std::ranges::push_heap(best, comes_first);
    });
  }
  std::ranges::sort_heap(best, comes_first);
  best.erase(best.begin(), best.begin() + std::min(query.offset, best.size()));
  return list;
}

}  // namespace ordercast
