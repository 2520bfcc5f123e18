#include "persistence/outbox/stored_event.hpp"

#include <cstddef>

namespace ordercast {
namespace {

void for_each_text(auto& event, const auto& visit) {
  for (auto* text :
       {&event.id, &event.type, &event.aggregate_type, &event.aggregate_id, &event.ordering_key,
        &event.correlation_id, &event.causation_id, &event.payload}) {
    visit(*text);
  }
  if (event.traceparent) visit(*event.traceparent);
}

}  // namespace

std::shared_ptr<StoredEvent> keep_event(const StoredEvent& event) {
  static_assert(std::is_trivially_destructible_v<StoredEvent>);
  std::size_t bytes = sizeof(event);
  for_each_text(event, [&](std::string_view text) { bytes += text.size(); });
  // NOLINTNEXTLINE(modernize-avoid-c-arrays): its length is not known before now.
  auto block = std::make_shared_for_overwrite<std::uint64_t[]>(bytes / sizeof(std::uint64_t) + 1);

  auto* kept = new (block.get()) StoredEvent(event);
  char* next = reinterpret_cast<char*>(kept + 1);
  for_each_text(*kept, [&](std::string_view& text) {
    text = {next, text.copy(next, text.size())};
    next += text.size();
  });
  return {std::move(block), kept};
}

}  // namespace ordercast
