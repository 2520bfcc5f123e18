#pragma once

#include <future>
#include <vector>

#include "actors/core/core.hpp"

namespace ordercast {

// For a subscriber on its own thread: submits the requests together and waits for their answers.
// One that is held at a paused actor is answered 503, and takes effect later.
// Throws if the core could not take one, in which case any of them may have taken effect.
inline std::vector<Answer> submit_all(Core& core, std::vector<Request> requests) {
  // Far below limits::requests_in_flight, so that customers' orders are never turned away for it.
  constexpr std::size_t most_at_once = 512;
  std::vector<std::future<Result>> results;
  for (Request& request : requests) {
    if (results.size() >= most_at_once) results[results.size() - most_at_once].wait();
    const auto promise = std::make_shared<std::promise<Result>>();
    results.push_back(promise->get_future());
    request.gives_way = true;
    request.reply = Reply([promise](Result result) { promise->set_value(std::move(result)); });
    core.submit(std::move(request));
  }
  for (const auto& each : results) each.wait();
  std::vector<Answer> answers;
  for (auto& each : results) {
    Result result = each.get();
    if (result.ending == Result::Ending::held) {
      result.answer = {503, "actor_paused"};
    } else if (result.ending != Result::Ending::answered &&
               result.ending != Result::Ending::replayed) {
      throw std::runtime_error("the core is not taking commands");
    }
    answers.push_back(std::move(result.answer));
  }
  return answers;
}

}  // namespace ordercast
