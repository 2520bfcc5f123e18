#include "web/webhooks/endpoint_json.hpp"

#include <boost/algorithm/string/case_conv.hpp>

#include "domain/webhooks/limits.hpp"
#include "persistence/webhooks/forms.hpp"
#include "web/client/http_client.hpp"
#include "web/events/type_patterns.hpp"
#include "web/webhooks/endpoint_contract.hpp"

namespace ordercast {
namespace {

std::string read_url(const Json& value, const AddressRule& rule) {
  const std::string& url = string_in(value);
  require_prose(url, limits::url_bytes);
  // A name is judged when it is resolved; an address can be refused at once.
  if (const auto objection = rule.objection_to(Url(url).host))
    throw InvalidValue("is refused: " + *objection);
  return url;
}

std::string read_pattern(const Json& value) {
  require_type_pattern(string_in(value));
  return value;
}

std::int64_t read_wait(const Json& value) {
  const std::int64_t seconds = integer_in(value);
  if (seconds >= 0 && seconds <= limits::longest_retry_wait.count()) return seconds;
  throw InvalidValue(fmt::format("must be from 0 to {}", limits::longest_retry_wait.count()));
}

void require_custom_header(const std::string& given_name, const std::string& value) {
  constexpr std::array own{"connection",        "expect", "host", "keep-alive", "te", "trailer",
                           "transfer-encoding", "upgrade"};
  const std::string name = boost::to_lower_copy(given_name, std::locale::classic());
  if (name.empty() || name.size() > limits::name_bytes ||
      name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_.") != std::string::npos) {
    throw InvalidValue("must have names of letters, digits, dots, dashes and underscores");
  }
  if (name.starts_with("webhook-") || name.starts_with("content-") || name.starts_with("ce-") ||
      std::ranges::contains(own, name)) {
    throw InvalidValue("must not set " + name + ", which belongs to the protocol");
  }
  if (value.size() > limits::custom_header_bytes ||
      std::ranges::any_of(value, [](unsigned char byte) { return byte < ' ' || byte > '~'; })) {
    throw InvalidValue(fmt::format("must have values of at most {} printable ASCII characters",
                                   limits::custom_header_bytes));
  }
}

std::vector<CustomHeader> read_headers(const Json& value) {
  const auto is_string = [](const Json& each) { return each.is_string(); };
  if (!value.is_object() || value.size() > limits::custom_headers ||
      !std::ranges::all_of(value, is_string)) {
    throw InvalidValue(
        fmt::format("must be an object of at most {} strings", limits::custom_headers));
  }
  std::vector<CustomHeader> headers;
  for (const auto& [name, text] : value.get_ref<const Json::object_t&>()) {
    require_custom_header(name, text);
    headers.push_back({name, text});
  }
  return headers;
}

std::string origin_of(const Url& url) {
  return (url.is_secure ? "https://" : "http://") + url.authority;
}

}  // namespace

Fields read_endpoint_settings(const Json& body, std::string_view other_field,
                              const AddressRule& rule, const schemas::EventContracts& contracts,
                              EndpointSettings& settings) {
  Fields fields(body, {"url", "description", "event_types", "retry_schedule_seconds", "concurrency",
                       "rate_limit_per_second", "batch_size", "timeout_seconds", "headers",
                       "fields", "major_versions", other_field});
  const EndpointSettings defaults;
  const auto take = [&](const char* name, auto member, auto given) {
    if (!body.contains(name)) return;
    settings.*member = defaults.*member;
    if (!given) return;
    auto value = std::move(*given);
    settings.*member = std::move(value);
  };
  const auto take_count = [&](const char* name, auto member, std::int64_t most) {
    take(name, member, std::optional<int>(fields.integer(name, 1, most)));
  };
  using Settings = EndpointSettings;
  take("url", &Settings::url,
       fields.read("url", [&](const Json& value) { return read_url(value, rule); }));
  take("description", &Settings::description, fields.optional<Note>("description"));
  take("event_types", &Settings::event_types,
       fields.items("event_types", 1, limits::type_patterns, read_pattern));
  take("retry_schedule_seconds", &Settings::retry_schedule_seconds,
       fields.items("retry_schedule_seconds", 0, limits::retries, read_wait));
  take("headers", &Settings::headers, fields.read("headers", read_headers));
  take_count("concurrency", &Settings::concurrency, limits::endpoint_concurrency);
  take_count("rate_limit_per_second", &Settings::rate_limit_per_second,
             limits::endpoint_rate_per_second);
  take_count("batch_size", &Settings::batch_size, limits::events_per_delivery);
  take_count("timeout_seconds", &Settings::timeout_seconds, limits::longest_delivery_time.count());
  if (settings.url.empty()) fields.refuse("url", "is required");
  read_endpoint_contract(body, fields, contracts, settings);
  return fields;
}

std::string endpoint_view(const StoredEndpoint& stored, const FailureCounts& failures,
                          const schemas::EventContracts& contracts, Secrecy secrecy) {
  const Endpoint& endpoint = stored.endpoint;
  const EndpointSettings& settings = endpoint.settings;
  std::vector<std::string> header_names;
  header_names.reserve(settings.headers.size());
  for (const CustomHeader& header : settings.headers) header_names.push_back(header.name);
  return json_object([&](JsonWriter& json) {
    json.field("id", endpoint.id);
    if (secrecy == Secrecy::show_secret) json.field("secret", endpoint.secret);
    json.field("url",
               secrecy == Secrecy::hide_path_too ? origin_of(Url(settings.url)) : settings.url)
        .field("description", settings.description)
        .field("status", endpoint.status)
        .field("event_types", settings.event_types)
        .field("retry_schedule_seconds", settings.retry_schedule_seconds)
        .field("concurrency", settings.concurrency)
        .field("rate_limit_per_second", settings.rate_limit_per_second)
        .field("batch_size", settings.batch_size)
        .field("timeout_seconds", settings.timeout_seconds)
        .field("header_names", header_names)
        .field("fields", settings.fields)
        .field("major_versions", RawJson(major_versions_of(settings, contracts).dump()))
        .field("previous_secret_expires_at", endpoint.previous_secret_expires_at)
        .field("created_at", endpoint.created_at)
        .field("position", stored.position)
        .field("lag", stored.lag)
        .field("circuit", stored.circuit_is_open ? "open" : "closed")
        .field("retrying", failures.retrying)
        .field("dead_letters", failures.dead_letters);
  });
}

}  // namespace ordercast
