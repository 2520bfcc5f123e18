#include <boost/url/parse.hpp>

#include "domain/values/invalid_value.hpp"
#include "web/client/http_client.hpp"

namespace ordercast {

Url::Url(std::string_view text) {
  namespace urls = boost::urls;
  const auto url = urls::parse_absolute_uri(text);
  if (!url || (url->scheme_id() != urls::scheme::http && url->scheme_id() != urls::scheme::https) ||
      url->encoded_host().empty() || url->encoded_host().contains('%') ||
      (url->has_port() &&
       (url->port() == "0" || std::to_string(url->port_number()) != url->port()))) {
    throw InvalidValue("must be an http or https URL, without a fragment");
  }
  if (url->has_userinfo()) {
    throw InvalidValue("must not hold a user name or password; send an Authorization header");
  }
  is_secure = url->scheme_id() == urls::scheme::https;
  host = url->host_address();
  port = url->has_port() ? url->port_number() : urls::default_port(url->scheme_id());
  authority = url->encoded_host_and_port();
  target = url->encoded_target();
  if (!target.starts_with('/')) target.insert(0, "/");
}

}  // namespace ordercast
