#pragma once

#include "tests/support/service/raw_connection.hpp"
#include "tests/support/service/shop_test.hpp"

namespace ordercast::test {

class Access : public ShopTest {
 protected:
  Arguments keys(Arguments arguments) const {
    arguments.insert(arguments.begin(), "keys");
    arguments.insert(arguments.end(), {"--database-url", database_url});
    return ordercast_command(arguments);
  }

  ApiClient client_with_scope(const std::string& scope) const {
    return {{service.address.url,
             Process(keys({"create", "--scope", scope})).await_output(R"((oc_\w+)\n)")}};
  }
};

}  // namespace ordercast::test
