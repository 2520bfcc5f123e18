#include "web/webhooks/signature.hpp"

#include <charconv>
#include <sstream>

#include "domain/values/invalid_value.hpp"
#include "domain/webhooks/limits.hpp"
#include "persistence/system/crypto.hpp"

namespace ordercast {
namespace {

constexpr std::string_view secret_prefix = "whsec_";

std::string key_of(std::string_view secret) {
  if (!secret.starts_with(secret_prefix)) return "";
  return from_base64(secret.substr(secret_prefix.size())).value_or("");
}

std::string signature_of(std::string_view secret, const std::string& id,
                         const std::string& timestamp, std::string_view body) {
  return "v1," + to_base64(hmac_sha256(key_of(secret), (id + '.' + timestamp + '.').append(body)));
}

std::int64_t unix_seconds(Time time) {
  return floor<std::chrono::seconds>(time).time_since_epoch().count();
}

}  // namespace

std::string new_webhook_secret() {
  return std::string(secret_prefix) + to_base64(random_bytes(32));
}

void require_webhook_secret(const std::string& secret) {
  const std::string key = key_of(secret);
  if (key.size() < 24 || key.size() > 64 || secret.substr(secret_prefix.size()) != to_base64(key)) {
    throw InvalidValue("must be whsec_ followed by 24 to 64 bytes in base64");
  }
}

NamedValues signature_headers(const std::vector<std::string>& secrets, const std::string& id,
                              Time now, std::string_view body) {
  const std::string timestamp = std::to_string(unix_seconds(now));
  std::string signatures;
  for (const std::string& secret : secrets) {
    signatures.append(signatures.empty() ? "" : " ")
        .append(signature_of(secret, id, timestamp, body));
  }
  return {{"webhook-id", id}, {"webhook-timestamp", timestamp}, {"webhook-signature", signatures}};
}

std::optional<std::string> signature_fault(const std::string& secret, const NamedValues& headers,
                                           std::string_view body, Time now) {
  const std::string* id = find_value(headers, "webhook-id");
  const std::string* timestamp = find_value(headers, "webhook-timestamp");
  const std::string* signatures = find_value(headers, "webhook-signature");
  if (id == nullptr || timestamp == nullptr || signatures == nullptr) {
    return "The headers webhook-id, webhook-timestamp and webhook-signature are required.";
  }
  std::int64_t sent = 0;
  std::from_chars(timestamp->data(), timestamp->data() + timestamp->size(), sent);
  // Anything after the digits could be the start of a signed body.
  if (std::to_string(sent) != *timestamp ||
      sent < unix_seconds(now - limits::signature_tolerance) ||
      sent > unix_seconds(now + limits::signature_tolerance)) {
    return "webhook-timestamp must be within five minutes of now, in Unix seconds.";
  }
  const std::string expected = signature_of(secret, *id, *timestamp, body);
  std::istringstream entries(*signatures);
  for (std::string entry; entries >> entry;) {
    if (equal_in_constant_time(entry, expected)) return std::nullopt;
  }
  return "No entry of webhook-signature matches the secret.";
}

}  // namespace ordercast
