#pragma once

#include <functional>

#include "actors/core/core.hpp"
#include "web/http/fields.hpp"
#include "web/http/route.hpp"

// The way from an HTTP request to the core and back.
namespace ordercast {

enum class KeyRule { optional, required };

// A handler that turns the body into a request to the core, under the Idempotency-Key header.
Handler command(Core& core, KeyRule rule,
                std::function<Request(const HttpRequest&, const Json& body)> read);

// None without an Idempotency-Key. `content` is the body, in a form that is equal for equal ones.
std::optional<IdempotencyClaim> claim_for(const HttpRequest& request, KeyRule rule,
                                          std::string content);

Reply reply_to(Respond respond);

Answer answer_with(HttpResponse response);

// The answer if the command failed or was refused.
std::optional<Answer> setback_in(const Outcome& outcome);

// That, or else the subject as `view` shows it.
Answer setback_or(int status, const auto& view, const Outcome& outcome) {
  if (auto setback = setback_in(outcome)) return std::move(*setback);
  return {status, view(outcome.subject)};
}

// The answer while a reaction that the request depends on is parked.
Answer held_up();

}  // namespace ordercast
