#include "persistence/journal/batch.hpp"

#include <algorithm>
#include <iterator>

namespace ordercast {

void Batch::absorb(Batch next) {
  for (AggregateWrite& write : next.aggregates.all()) {
    const AggregateRef aggregate = write.aggregate;
    aggregates.put(aggregate, std::move(write));
  }
  for (KeyWrite& write : next.keys.all()) {
    const std::string key = write.record.key;
    keys.put(key, std::move(write));
  }
  const auto append = [](auto& to, auto& from) { std::ranges::move(from, std::back_inserter(to)); };
  append(events, next.events);
  append(marks, next.marks);
  append(parked, next.parked);
  append(unparked, next.unparked);
  append(details, next.details);
  head = next.head;
  checkpoint = next.checkpoint;
}

}  // namespace ordercast
