#include "tests/end_to_end/money/stripe_test.hpp"

#include "tests/support/paths.hpp"

namespace ordercast::test {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Not;
using Stripe = StripeTest;

TEST_F(Stripe, ARefundWhoseReplyIsLostIsMadeOnceEvenIfItsKeyIsForgotten) {
  const std::string id = order_worth(9000);
  const std::string card = charged(id);
  stripe.inject("/refunds", Fault::lose_reply);
  EXPECT_EQ(act_on(card, "refunds", {{"amount", 3000}}).status, 202);
  stripe.forget_idempotency_keys();
  EXPECT_EQ(settled(card)["refunded"], 3000);
  EXPECT_EQ(stripe.objects("refund").size(), 1);
  EXPECT_THAT(book_of(id),
              ElementsAre("provider:stripe < sales 9000", "refunds < provider:stripe 3000"));
}

TEST_F(Stripe, ARefundThatWasTurnedAwayIsRetriedUnderTheSameKey) {
  const std::string card = charged(order_worth(9000));
  stripe.inject("/refunds", Fault::rate_limit);
  act_on(card, "refunds", {{"amount", 3000}});
  EXPECT_EQ(settled(card)["refunded"], 3000);
  const std::vector<std::string> keys = keys_sent_to("/refunds");
  EXPECT_THAT(keys, ElementsAre(keys.at(0), keys.at(0)));
}

TEST_F(Stripe, AWebhookThatComesBeforeTheReplyIsBookedOnce) {
  const std::string id = order_worth(1000);
  stripe.inject("/confirm", Fault::hold_reply);
  auto charge = start_charge(id);
  ASSERT_TRUE(eventually([&] { return !stripe.events().empty(); }));
  deliver_latest();
  stripe.release_replies();
  EXPECT_EQ(settled(charge.get().id())["captured"], 1000);
  EXPECT_THAT(book_of(id), ElementsAre("provider:stripe < sales 1000"));
}

TEST_F(Stripe, AReplyAndWebhooksAtOneMomentMakeOneCaptureOneNotificationAndNoRefund) {
  const std::string id = order_worth(1000, {{"contact", {{"email", "a@example.com"}}}});
  stripe.inject("/confirm", Fault::hold_reply);
  auto charge = start_charge(id);
  ASSERT_TRUE(eventually([&] { return !stripe.events().empty(); }));
  std::vector<std::future<Response>> webhooks(10);
  for (auto& each : webhooks) each = start_delivery(stripe.events().back());
  stripe.release_replies();
  for (auto& each : webhooks) EXPECT_EQ(each.get().status, 200);
  settled(charge.get().id());
  ASSERT_TRUE(readers_catch_up());
  EXPECT_THAT(event_types_of(id), testing::UnorderedElementsAre("order.placed", "order.confirmed",
                                                                "notification.requested",
                                                                "payment.captured", "order.paid"));
  EXPECT_THAT(stripe.objects("refund"), IsEmpty());
}

TEST_F(Stripe, ARepeatedRefundEventChangesNothingAndALateFailureIsReversed) {
  const std::string id = order_worth(9000);
  const std::string card = charged(id);
  act_on(card, "refunds", {{"amount", 1000}});
  settled(card);
  const Json first = stripe.events().back();
  act_on(card, "refunds", {{"amount", 1500}});
  deliver(first);
  EXPECT_EQ(settled(card)["refunded"], 2500);

  stripe.set_status(first["data"]["object"]["id"], "failed");
  deliver_latest();
  deliver(first);
  EXPECT_EQ(settled(card)["refunded"], 1500);
  EXPECT_TRUE(eventually([&] { return order(id)["refunded"] == 1500; }));
  EXPECT_THAT(book_of(id),
              ElementsAre("provider:stripe < sales 9000", "refunds < provider:stripe 1000",
                          "refunds < provider:stripe 1500", "provider:stripe < refunds 1000"));
  EXPECT_THAT(concerns(), ElementsAre("refund_failed"));
  EXPECT_EQ(act_on(card, "dismissals").status, 201);
  EXPECT_THAT(concerns(), IsEmpty());
}

TEST_F(Stripe, APaymentThatSucceedsAfterItsUnitWasResoldGoesBackOnce) {
  stock("last", 1);
  const std::string id = confirmed({{"last", 1}}, {{"hold_seconds", 3}});
  const std::string card = charged(id, "pm_3ds");
  stripe.set_down(true);
  ASSERT_TRUE(eventually([&] { return level("last")["available"] == 1; }));
  confirmed({{"last", 1}});
  EXPECT_THAT(concerns(), ElementsAre("payment_unknown"));

  stripe.authenticate(intent_of(card), true);
  stripe.set_down(false);
  deliver_latest();
  deliver_latest();
  ASSERT_TRUE(eventually([&] { return order(id)["payment_status"] == "refunded"; }));
  EXPECT_EQ(order(id)["status"], "expired");
  EXPECT_EQ(stripe.objects("refund").size(), 1);
  EXPECT_THAT(book_of(id),
              ElementsAre("provider:stripe < sales 1000", "refunds < provider:stripe 1000"));
}

TEST_F(Stripe, IsAskedBeforeAHoldRunsOutSoALostWebhookLosesNoOrder) {
  const std::string paid = order_worth(1000, {{"hold_seconds", 3}});
  const std::string abandoned = order_worth(1000, {{"hold_seconds", 3}});
  stripe.authenticate(intent_of(charged(paid, "pm_3ds")), true);
  const std::string idle = charged(abandoned, "pm_3ds");
  ASSERT_TRUE(eventually([&] { return payment(idle)["status"] == "voided"; }));
  EXPECT_EQ(order(abandoned)["status"], "expired");
  EXPECT_EQ(stripe.object(intent_of(idle))["status"], "canceled");
  EXPECT_EQ(order(paid)["status"], "confirmed");
  EXPECT_EQ(order(paid)["payment_status"], "paid");
}

TEST_F(Stripe, AFailureEventAfterTheLaterSuccessLeavesItPaid) {
  const std::string id = order_worth(1000);
  const std::string card = charged(id, "pm_3ds");
  stripe.authenticate(intent_of(card), false);
  const Json failure = stripe.events().back();
  deliver(failure);
  EXPECT_EQ(settled(card)["status"], "declined");
  stripe.authenticate(intent_of(card), true);
  deliver_latest();
  deliver(failure);
  EXPECT_EQ(settled(card)["status"], "captured");
  EXPECT_TRUE(eventually([&] { return order(id)["payment_status"] == "paid"; }));
  EXPECT_THAT(event_types_of(id), Not(Contains("payment.refunded")));
}

TEST_F(Stripe, ALapsingAuthorizationIsFlaggedBeforehandAndALapsedOneShipsNothing) {
  stripe.let_authorizations_last(23h);
  const std::string soon = order_worth(1000);
  charged(soon, "pm_ok", "manual");
  ASSERT_TRUE(eventually([&] { return !concerns().empty(); }));
  EXPECT_THAT(concerns(), ElementsAre("authorization_lapsing"));
  EXPECT_EQ(service.read_all("/v1/attention")[0]["order_id"], soon);
  EXPECT_EQ(ship(soon).status, 201);
  ASSERT_TRUE(eventually([&] { return concerns().empty(); }));

  stripe.let_authorizations_last(1s);
  const std::string late = order_worth(1000);
  charged(late, "pm_ok", "manual");
  ASSERT_TRUE(eventually([&] { return order(late)["payment_status"] == "voided"; }));
  EXPECT_EQ(ship(late).code(), "authorization_lapsed");
  EXPECT_THAT(concerns(), ElementsAre("authorization_lapsed"));
}

TEST_F(Stripe, AmountsAreSentInStripesUnitsAndComeBackInOurs) {
  const std::vector<std::tuple<std::string, int, int>> cases{
      {"JPY", 1500, 1500}, {"KWD", 12340, 12340}, {"UGX", 5000, 500000}, {"MGA", 500000, 5000}};
  for (const auto& [currency, ours, theirs] : cases) {
    const std::string card = charged(order_worth(ours, {{"currency", currency}}));
    EXPECT_EQ(stripe.object(intent_of(card))["amount"], theirs);
    act_on(card, "refunds");
    EXPECT_EQ(settled(card)["refunded"], ours);
    EXPECT_EQ(stripe.objects("refund").back()["amount"], theirs);
  }
  EXPECT_EQ(stripe.objects("payment_intent")[0]["currency"], "jpy");
}

TEST_F(Stripe, ThreeDSecureHandsOutAClientSecretThatIsNeverStored) {
  const std::string id = order_worth(9000);
  const std::string card = charged(id, "pm_3ds", "manual");
  EXPECT_EQ(payment(card)["requires_action"], true);
  EXPECT_EQ(service.read("/v1/payments/" + card + "/client-secret")["client_secret"],
            "only-for-the-customer");
  stripe.authenticate(intent_of(card), true);
  deliver_latest();
  ASSERT_TRUE(eventually([&] { return order(id)["payment_status"] == "authorized"; }));
  act_on(card, "captures", {{"amount", 6000}});
  EXPECT_EQ(settled(card)["captured"], 6000);
  EXPECT_EQ(stripe.object(intent_of(card))["amount_received"], 6000);
  EXPECT_EQ(count_of(R"sql(
    SELECT count(*) FROM (SELECT payload FROM outbox UNION ALL SELECT state FROM payments)
      AS stored (text) WHERE text LIKE '%only-for%')sql"),
            0);
}

TEST_F(Stripe, ADeclineNamesItsReasonAndAStoredErrorIsNoDecline) {
  const std::string id = order_worth(1000);
  EXPECT_EQ(start_charge(id, "pm_declined").get().body["decline_reason"], "card_declined");
  EXPECT_EQ(start_charge(order_worth(1)).get().body["decline_reason"], "amount_too_small");
  stripe.inject("/confirm", Fault::fail_after_effect);
  const Response unknown = start_charge(id).get();
  EXPECT_EQ(unknown.status, 202);
  service.restart(SIGKILL);
  EXPECT_EQ(settled(unknown.id())["captured"], 1000);
  EXPECT_THAT(book_of(id), ElementsAre("provider:stripe < sales 1000"));
}

TEST_F(Stripe, RefundsAndDisputesFromTheDashboardArriveInAnyOrder) {
  const std::string id = order_worth(1000);
  const std::string card = charged(id);
  for (const int amount : {100, 200, 300}) stripe.refund_in_dashboard(intent_of(card), amount);
  const std::string dispute = stripe.open_dispute(intent_of(card));
  for (std::vector<Json> events = stripe.events(); !events.empty(); events.pop_back())
    deliver(events.back());
  EXPECT_EQ(settled(card)["refunded"], 600);
  EXPECT_THAT(concerns(), ElementsAre("dispute_open"));

  stripe.set_status(dispute, "lost");
  deliver_latest();
  EXPECT_EQ(settled(card)["disputes"][0]["state"], "lost");
  EXPECT_THAT(concerns(), IsEmpty());
  EXPECT_EQ(book_of(id).back(), "disputes < provider:stripe 1000");

  // A refund that nobody has heard of yet leaves no room for ours.
  stripe.refund_in_dashboard(intent_of(card), 400);
  act_on(card, "refunds", {{"amount", 400}});
  EXPECT_EQ(settled(card)["failed_refunds"], 400);
  EXPECT_EQ(payment(card)["refunded"], 1000);
}

TEST_F(Stripe, AWebhookNeedsAFreshSignatureAndIsNeverBelieved) {
  const std::string card = charged(order_worth(1000), "pm_3ds");
  Json event = stripe.events().back();
  event["data"]["object"].update({{"status", "succeeded"}, {"amount_received", 1000}});
  EXPECT_EQ(service.post("/v1/inbound/stripe", event).status, 401);
  EXPECT_EQ(start_delivery(event, "whsec_other").get().code(), "bad_signature");
  EXPECT_EQ(start_delivery(event, StripeDouble::webhook_secret, 400).get().code(),
            "stale_signature");
  deliver(event);
  EXPECT_EQ(settled(card)["status"], "pending");
  event["data"]["object"]["id"] = "pi_of_another_program";
  EXPECT_EQ(start_delivery(event).get().body["status"], "ignored");
}

// stripe-mock checks each request against Stripe's OpenAPI document.
TEST_F(Stripe, EveryKindOfRequestFitsStripesSpecification) {
  const std::string stripe_mock = source_path("build/tools/stripe-mock");
  if (!std::filesystem::exists(stripe_mock)) GTEST_SKIP() << "run scripts/setup stripe-mock first";
  act_on(charged(order_worth(900), "pm_ok", "manual"), "voids");
  const std::string card = charged(order_worth(900), "pm_ok", "manual");
  act_on(card, "captures");
  for (int times = 0; times < 3; ++times) act_on(card, "refunds", {{"amount", 100}});
  deliver_latest();
  ASSERT_EQ(settled(card)["refunded"], 300);

  Process mock({stripe_mock, "-http-addr", "127.0.0.1:0", "-https-addr", "127.0.0.1:0"});
  const std::string url = "http://" + mock.await_output(R"(HTTP at address: (\S+)\n)");
  HttpClient client;
  const auto replay = [&](HttpRequest request) {
    std::erase_if(request.headers, [](const auto& header) {
      return header.first == "Host" || header.first == "Content-Length";
    });
    return client.call({request.method, Url(url + request.target), request.headers, request.body});
  };
  for (const HttpRequest& request : stripe.requests()) {
    const ClientResponse response = replay(request);
    EXPECT_EQ(response.status, 200) << request.target << ' ' << response.body;
  }
  HttpRequest wrong = stripe.requests().front();
  wrong.body += "&no_such_field=1";
  EXPECT_EQ(replay(wrong).status, 400);
}

}  // namespace
}  // namespace ordercast::test
