#include "web/client/address_rule.hpp"

#include <gmock/gmock.h>

#include "domain/values/invalid_value.hpp"
#include "web/client/http_client.hpp"

// The rule is a pure function: nothing here opens a connection.
namespace ordercast::test {
namespace {

TEST(AddressRule, RefusesWhatIsNotOnThePublicInternet) {
  for (const char* address :
       {"127.0.0.1",    "127.255.0.1",     "0.0.0.0",         "10.1.2.3",
        "172.16.0.1",   "172.31.255.255",  "192.168.0.1",     "169.254.1.1",
        "100.64.0.1",   "224.0.0.1",       "255.255.255.255", "::",
        "::1",          "fe80::1",         "fe80::1%1",       "fd00::1",
        "ff02::1",      "::ffff:10.0.0.1", "::10.0.0.1",      "64:ff9b::10.0.0.1",
        "2002:a00:1::", "2001:db8::1"}) {
    EXPECT_THAT(AddressRule().objection_to(address).value_or(""),
                testing::HasSubstr("--allow-webhook-networks"))
        << address;
  }
}

TEST(AddressRule, PassesPublicAddressesAndLeavesNamesForLater) {
  for (const char* host : {"11.0.0.1", "172.32.0.1", "100.128.0.1", "223.255.255.255", "2600::1",
                           "::ffff:11.0.0.1", "64:ff9b::11.0.0.1", "example.com"}) {
    EXPECT_EQ(AddressRule().objection_to(host), std::nullopt) << host;
  }
}

TEST(AddressRule, AllowsExactlyTheGivenNetworks) {
  const AddressRule rule({"10.1.128.0/17", "127.0.0.1", "fd00::/16"});
  for (const char* allowed : {"10.1.128.0", "10.1.255.255", "::ffff:127.0.0.1", "fd00:1::1"}) {
    EXPECT_FALSE(rule.objection_to(allowed)) << allowed;
  }
  for (const char* refused : {"10.1.127.255", "127.0.0.2", "::1", "fd01::1"}) {
    EXPECT_TRUE(rule.objection_to(refused)) << refused;
  }
  for (const char* bad : {"10.0.0.0/33", "10.0.0.0/", "10.0.0/8", "::/129", "all", "::/-1"}) {
    EXPECT_THROW(AddressRule({bad}), InvalidValue) << bad;
  }
}

TEST(Url, IsTakenApartOrRefused) {
  const Url url("HTTPS://[::1]?a=b");
  EXPECT_EQ(std::tuple(url.is_secure, url.host, url.port, url.authority, url.target),
            std::tuple(true, "::1", 443, "[::1]", "/?a=b"));
  for (const char* bad : {"example.com", "ftp://example.com", "http://", "http://a:99999/",
                          "http://user:secret@example.com", "http://a/b c", "http://a%00b/"}) {
    EXPECT_THROW(Url{bad}, InvalidValue) << bad;
  }
}

}  // namespace
}  // namespace ordercast::test
