#pragma once

#include "persistence/access/api_keys.hpp"
#include "persistence/inspection/operator_log.hpp"
#include "web/http/message.hpp"

namespace ordercast {

// Of the key that an authorised request came with. The one key that is not stored is a setting.
inline std::string key_name_of(const HttpRequest& http, Database& database) {
  const std::string& header = *find_value(http.headers, "Authorization");
  return name_of_api_key(database, api_key_digest(header.substr(header.find(' ') + 1)))
      .value_or("ORDERCAST_API_KEY");
}

}  // namespace ordercast
