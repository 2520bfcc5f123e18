#include "actors/core/recovery.hpp"

#include "actors/core/event_bus.hpp"
#include "persistence/forms/stored_forms.hpp"

namespace ordercast {
namespace {

std::vector<Step> unmarked_steps(const SharedEvent& stored, const std::set<HandledMark>& marks) {
  std::vector<Step> steps;
  add_steps_after(steps, decode_event(stored->type, stored->schema_version, stored->payload),
                  stored, nullptr);
  std::erase_if(steps, [&](const Step& step) { return marks.contains(step.mark()); });
  return steps;
}

SharedFlow flow_continuing(const SharedEvent& stored, const Step& step, Reply reply) {
  auto flow =
      std::make_shared<Flow>(Request{.command = *step.command,
                                     .traceparent = std::optional<std::string>(stored->traceparent),
                                     .follows = stored,
                                     .reply = std::move(reply)});
  flow->rank = stored->position;
  // Its own command ran under the last writer.
  flow->open_steps = 0;
  return flow;
}

}  // namespace

messages::Recover find_unfinished_reactions(JournalStore& store,
                                            const std::function<Reply()>& make_reply) {
  constexpr std::size_t page_size = 5'000;
  messages::Recover recover;
  for (Position after = store.checkpoint(); after < store.head(); after += page_size) {
    const std::set<HandledMark> marks = store.marks_between(after, after + page_size);
    for (const SharedEvent& stored : store.events_after(after, page_size)) {
      try {
        SharedFlow flow;
        for (Step& step : unmarked_steps(stored, marks)) {
          if (!flow) flow = flow_continuing(stored, step, make_reply());
          step.flow = flow;
          recover.steps.push_back(std::move(step));
        }
      } catch (const std::exception& error) {
        const Correlation correlation(stored->correlation_id);
        spdlog::error("event {} is damaged; repair it and restart to run its reactions: {}",
                      stored->position, error.what());
        recover.damaged.push_back(stored->position);
      }
    }
  }
  return recover;
}

}  // namespace ordercast
