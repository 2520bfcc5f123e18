#include "web/webhooks/http_transport.hpp"

#include <charconv>
#include <chrono>
#include <sstream>

#include <boost/locale/encoding_utf.hpp>

#include "domain/webhooks/limits.hpp"
#include "persistence/system/clock.hpp"
#include "persistence/system/crypto.hpp"
#include "persistence/system/new_uuid.hpp"
#include "web/events/cloud_event.hpp"
#include "web/webhooks/signature.hpp"

namespace ordercast {
namespace {

// A batch is named after its members, so the same id always means the same events.
std::string message_id(const Endpoint& endpoint, const SharedEvents& events) {
  if (!endpoint.settings.batch_size) return std::string(events.front()->id);
  std::string members;
  for (const SharedEvent& event : events) members += event->id;
  return "batch_" + to_hex(sha256(members).substr(0, 16));
}

std::vector<std::string> signing_secrets(const Endpoint& endpoint, Time now) {
  if (endpoint.previous_secret_expires_at <= now) return {endpoint.secret};
  return {endpoint.secret, *endpoint.previous_secret};
}

// RFC 9110 has a recipient read the two obsolete forms too.
std::optional<std::chrono::sys_seconds> http_date_in(const std::string& header) {
  for (const char* form : {"%a, %d %b %Y %T GMT", "%a, %d-%b-%y %T GMT", "%a %b %d %T %Y"}) {
    std::istringstream text(header);
    std::chrono::sys_seconds time;
    if (std::chrono::from_stream(text, form, time)) return time;
  }
  return std::nullopt;
}

DeliveryResult result_of(ClientResponse response, std::chrono::steady_clock::time_point start) {
  const bool is_success = response.status >= 200 && response.status < 300;
  DeliveryResult result{
      {.status = response.status,
       .duration = floor<std::chrono::microseconds>(std::chrono::steady_clock::now() - start)}};
  if (!response.body.empty()) {
    // A receiver may answer with any bytes; what is not text is left out.
    result.attempt.reply =
        boost::locale::conv::utf_to_utf<char>(response.body.substr(0, limits::logged_reply_bytes));
    std::erase(result.attempt.reply, '\0');
  }
  if (is_success) return result;
  result.attempt.error =
      response.status == 0 ? std::move(response.error) : "HTTP " + std::to_string(response.status);
  result.retry_after = retry_after_in(response.headers, system_time());
  return result;
}

}  // namespace

std::optional<std::chrono::seconds> retry_after_in(const NamedValues& headers, Time now) {
  const std::string* header = find_value(headers, "Retry-After");
  if (header == nullptr) return std::nullopt;
  std::int64_t seconds = 0;
  if (std::from_chars(header->data(), header->data() + header->size(), seconds).ec != std::errc()) {
    const std::optional<std::chrono::sys_seconds> time = http_date_in(*header);
    if (!time) return std::nullopt;
    seconds = ceil<std::chrono::seconds>(*time - now).count();
  }
  return std::chrono::seconds(
      std::clamp<std::int64_t>(seconds, 0, limits::longest_retry_after.count()));
}

void HttpTransport::send(std::shared_ptr<const Endpoint> endpoint, SharedEvents events, Done done) {
  std::string text;
  try {
    for (const SharedEvent& event : events) {
      text.append(text.empty() ? "" : ",").append(cloud_event(*event, source_, endpoint->shapes));
    }
  } catch (const std::exception&) {
    return done({.attempt = {.error = "the stored event is damaged"}, .is_damaged = true});
  }
  post(*endpoint, message_id(*endpoint, events), std::move(text), std::move(done));
}

void HttpTransport::send_test(const Endpoint& endpoint, Done done) {
  const std::string id = format_uuid(new_uuid());
  post(endpoint, id, test_event(id, source_, endpoint.id, system_time()), std::move(done));
}

void HttpTransport::post(const Endpoint& endpoint, const std::string& id, std::string events,
                         Done done) {
  const EndpointSettings& settings = endpoint.settings;
  const Time now = system_time();
  ClientRequest request{.method = "POST",
                        .url = Url(settings.url),
                        .body = settings.batch_size ? '[' + events + ']' : std::move(events),
                        .timeout = std::chrono::seconds(settings.timeout_seconds),
                        .reply_bytes = limits::reply_bytes};
  request.headers = signature_headers(signing_secrets(endpoint, now), id, now, request.body);
  request.headers.emplace_back("Content-Type", settings.batch_size
                                                   ? "application/cloudevents-batch+json"
                                                   : "application/cloudevents+json");
  for (const CustomHeader& header : settings.headers)
    request.headers.emplace_back(header.name, header.value);
  client_.send(std::move(request),
               [done = std::move(done), start = std::chrono::steady_clock::now()](
                   ClientResponse response) { done(result_of(std::move(response), start)); });
}

}  // namespace ordercast
