#include "web/api/commands.hpp"

#include "persistence/system/crypto.hpp"
#include "web/http/traceparent.hpp"

namespace ordercast {
namespace {

std::optional<std::string> idempotency_key_of(const HttpRequest& request, KeyRule rule) {
  const std::string* header = find_value(request.headers, "Idempotency-Key");
  if (header == nullptr) {
    if (rule == KeyRule::optional) return std::nullopt;
    throw Problem(400, "idempotency_key_required",
                  "Send a unique Idempotency-Key header, and the same one with every retry.");
  }
  const bool is_quoted = header->size() >= 2 && header->starts_with('"') && header->ends_with('"');
  try {
    return Label(is_quoted ? header->substr(1, header->size() - 2) : *header).text();
  } catch (const InvalidValue& error) {
    throw Problem(400, "idempotency_key_invalid", std::string("Idempotency-Key ") + error.what());
  }
}

std::string fingerprint_of(const HttpRequest& request, std::string text) {
  constexpr std::size_t kept_bytes = 18;
  text.append(request.route);
  for (const auto& [name, value] : request.path) text.append("\n").append(value);
  return to_base64(sha256(text).substr(0, kept_bytes));
}

std::optional<std::string> traceparent_of(const HttpRequest& request) {
  const std::string* header = find_value(request.headers, "traceparent");
  if (header == nullptr || !is_traceparent(*header)) return std::nullopt;
  return *header;
}

HttpResponse response_to(Result result) {
  switch (result.ending) {
    case Result::Ending::answered:
      return {result.answer.status, std::move(result.answer.body)};
    case Result::Ending::replayed:
      return {
          result.answer.status, std::move(result.answer.body), {{"Idempotent-Replayed", "true"}}};
    case Result::Ending::key_reused:
      return Problem(422, "idempotency_key_reused",
                     "This Idempotency-Key was used for a different request. Use a new one.")
          .response();
    case Result::Ending::overloaded:
      return overloaded().response();
    case Result::Ending::held:
      return Problem(503, "actor_paused",
                     "The first request with this Idempotency-Key waits at a paused actor. Send "
                     "it again for the outcome.")
          .response();
    case Result::Ending::unavailable:
      break;
  }
  return Problem(503, "unavailable",
                 "This process cannot write now. The request may have taken effect; send it again "
                 "with the same Idempotency-Key.")
      .response();
}

}  // namespace

std::optional<IdempotencyClaim> claim_for(const HttpRequest& request, KeyRule rule,
                                          std::string content) {
  std::optional<std::string> key = idempotency_key_of(request, rule);
  if (!key) return std::nullopt;
  return IdempotencyClaim{std::move(*key), fingerprint_of(request, std::move(content))};
}

Handler command(Core& core, KeyRule rule,
                std::function<Request(const HttpRequest&, const Json&)> read) {
  return [&core, rule, read = std::move(read)](const HttpRequest& http, const Respond& respond) {
    // Before the body is parsed, so that a refusal costs next to nothing.
    static const HttpResponse refusal = overloaded().response();
    if (http.is_excess || core.is_overloaded()) return respond(refusal);
    const Json body = parse_body(http.body);
    // Of the parsed body, so that spacing and the order of members do not count.
    std::optional<IdempotencyClaim> claim = claim_for(http, rule, body.dump());
    Request request = read(http, body);
    request.claim = std::move(claim);
    request.traceparent = traceparent_of(http);
    request.reply = reply_to(respond);
    core.submit(std::move(request));
  };
}

Reply reply_to(Respond respond) {
  return Reply(
      [respond = std::move(respond)](Result result) { respond(response_to(std::move(result))); });
}

Answer answer_with(HttpResponse response) {
  return {response.status, std::move(response.body)};
}

std::optional<Answer> setback_in(const Outcome& outcome) {
  if (outcome.failure) {
    return answer_with(
        Problem(500, "command_failed", "Nothing was changed: " + *outcome.failure).response());
  }
  if (outcome.refusal) return answer_with(problem_for(*outcome.refusal).response());
  return std::nullopt;
}

Answer held_up() {
  return answer_with(Problem(503, "reaction_parked",
                             "A step of this request is parked; see /v1/parked-reactions. Send it "
                             "again with the same Idempotency-Key for the outcome.")
                         .response());
}

}  // namespace ordercast
