#include <gtest/gtest.h>

#include "domain/notification/amount_text.hpp"
#include "domain/webhooks/retry_rules.hpp"
#include "web/webhooks/http_transport.hpp"
#include "web/webhooks/signature.hpp"

namespace ordercast::test {
namespace {

using namespace std::chrono_literals;

const Time noon = parse_time("2027-01-01T12:00:00Z");

TEST(Retries, SpanAboutThreeDaysWithJitterAndThenEnd) {
  const EndpointSettings defaults;
  Time earliest = noon;
  int failures = 1;
  for (; next_attempt_at(defaults, failures, earliest, 0); ++failures) {
    earliest = *next_attempt_at(defaults, failures, earliest, 0);
  }
  EXPECT_EQ(failures, 10);
  EXPECT_EQ(floor<std::chrono::days>(earliest - noon).count(), 3);
  EXPECT_EQ(next_attempt_at(defaults, 1, noon, 1), noon + 6s);
}

TEST(CircuitBreaker, OpensOnlyWhenDifferentEventsFailInARow) {
  CircuitBreaker breaker;
  for (int i = 0; i < 100; ++i) breaker.note_failure(503, false, noon);
  for (int i = 0; i < 4; ++i) breaker.note_failure(0, true, noon);
  breaker.note_success();
  for (int i = 0; i < 49; ++i) breaker.note_failure(400, true, noon);
  EXPECT_FALSE(breaker.is_open());
  breaker.note_failure(400, true, noon);
  ASSERT_TRUE(breaker.is_open());
  for (const auto wait : {500ms, 1000ms, 2000ms, 4000ms, 5000ms, 5000ms}) {
    EXPECT_EQ(breaker.next_probe_at(), noon + wait);
    breaker.note_failure(0, true, noon);
  }
}

TEST(Pace, DoesNotSaveUpIdleTime) {
  Pace pace;
  pace.note_request(10, noon);
  pace.note_request(10, noon + 101ms);
  EXPECT_EQ(pace.next_request_at(), noon + 200ms);
  pace.note_request(10, noon + 1h);
  EXPECT_EQ(pace.next_request_at(), noon + 1h + 100ms);
}

TEST(RetryAfter, IsReadInEveryFormAndBounded) {
  const auto read = [](const char* value) {
    return retry_after_in({{"retry-after", value}}, noon);
  };
  EXPECT_EQ(read("120"), 120s);
  EXPECT_EQ(read("Fri, 01 Jan 2027 12:01:00 GMT"), 60s);
  EXPECT_EQ(read("Friday, 01-Jan-27 12:01:00 GMT"), 60s);
  EXPECT_EQ(read("Fri Jan  1 12:01:00 2027"), 60s);
  EXPECT_EQ(read("Thu, 01 Jan 2026 12:01:00 GMT"), 0s);
  EXPECT_EQ(read("999999999"), 24h);
  EXPECT_EQ(read("soon"), std::nullopt);
}

TEST(Signature, CoversTheIdTheTimeAndTheBody) {
  const std::string secret = new_webhook_secret();
  const NamedValues headers = signature_headers({new_webhook_secret(), secret}, "id", noon, "body");
  EXPECT_FALSE(signature_fault(secret, headers, "body", noon + 5min));
  EXPECT_TRUE(signature_fault(secret, headers, "body", noon + 5min + 1s));
  EXPECT_TRUE(signature_fault(secret, headers, "body", noon - 5min - 1s));
  EXPECT_TRUE(signature_fault(secret, headers, "Body", noon));
  for (const std::size_t altered : {0, 1}) {
    NamedValues forged = headers;
    ++forged[altered].second.back();
    EXPECT_TRUE(signature_fault(secret, forged, "body", noon));
  }
}

TEST(Signature, DoesNotLetPartOfTheBodyPassForPartOfTheTime) {
  const std::string secret = new_webhook_secret();
  NamedValues headers = signature_headers({secret}, "id", noon, "left.right");
  headers[1].second += ".left";
  EXPECT_TRUE(signature_fault(secret, headers, "right", noon));
}

TEST(AmountText, FollowsTheCurrencysDecimals) {
  EXPECT_EQ(amount_text(Money(5), Currency("USD")), "0.05 USD");
  EXPECT_EQ(amount_text(Money(1500), Currency("JPY")), "1500 JPY");
  EXPECT_EQ(amount_text(Money(12340), Currency("KWD")), "12.340 KWD");
}

}  // namespace
}  // namespace ordercast::test
