#include "tests/end_to_end/money/money_test.hpp"

namespace ordercast::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Payments : public MoneyTest {
 protected:
  std::string authorized(const std::string& order_id) const {
    return service
        .post("/v1/orders/" + order_id + "/payments",
              {{"provider", "sandbox"}, {"capture", "manual"}})
        .id();
  }
};

TEST_F(Payments, APartialCaptureReleasesTheRestAndBooksNoRefund) {
  const std::string id = order_worth(9000);
  const std::string card = authorized(id);
  EXPECT_EQ(act_on(card, "captures", {{"amount", 9001}}).code(), "capture_exceeds_authorization");
  const Response captured = act_on(card, "captures", {{"amount", 6000}});
  ASSERT_EQ(captured.status, 201) << captured;
  EXPECT_EQ(captured.body["authorized"], 9000);
  EXPECT_EQ(captured.body["captured"], 6000);
  EXPECT_EQ(captured.body["refunded"], 0);
  EXPECT_EQ(act_on(card, "captures").code(), "payment_not_authorized");
  EXPECT_EQ(act_on(card, "refunds", {{"amount", 6001}}).code(), "refund_exceeds_capture");
  EXPECT_THAT(book_of(id), ElementsAre("provider:sandbox < sales 6000"));
}

TEST_F(Payments, ThreeUnitsOfTenRefundOneByOneToTheCent) {
  const Json line{
      {"sku", "mug"}, {"quantity", 3}, {"unit_price", 300}, {"discount", 70}, {"tax", 71}};
  const std::string id = confirmed({}, {{"lines", {line}}, {"shipping_amount", 99}});
  const std::string paid = pay(id).id();
  const Json one{{"lines", {{{"line_id", 1}, {"quantity", 1}}}}};
  service.post("/v1/orders/" + id + "/cancellations", one);
  ship(id);
  for (int unit = 0; unit < 2; ++unit) {
    service.post("/v1/orders/" + id + "/returns", {{"lines", one["lines"]}, {"refund", true}});
  }
  EXPECT_EQ(act_on(paid, "refunds", {{"amount", 1}}).code(), "refund_exceeds_capture");
  EXPECT_EQ(order(id)["payment_status"], "refunded");
  EXPECT_EQ(level("mug")["on_hand"], 98);
  EXPECT_THAT(book_of(id),
              ElementsAre("provider:manual < sales 1000", "refunds < provider:manual 334",
                          "refunds < provider:manual 333", "refunds < provider:manual 333"));
}

TEST_F(Payments, ManyRefundsAtOnceStopAtTheCaptureAndEachNeedsAKey) {
  const std::string paid = pay(order_worth(1000), "ok").id();
  const std::string path = "/v1/payments/" + paid + "/refunds";
  EXPECT_EQ(service.post(path).code(), "idempotency_key_required");
  std::vector<std::future<Response>> refunds(20);
  for (auto& each : refunds)
    each = service.start("POST", path, R"({"amount": 300})", idempotency_key());
  EXPECT_EQ(std::ranges::count_if(refunds, [](auto& each) { return each.get().status == 409; }),
            17);
  ASSERT_TRUE(eventually([&] { return payment(paid)["refunded"] == 900; }));
  EXPECT_EQ(act_on(paid, "refunds").body["refunded"], 1000);
}

TEST_F(Payments, AVoidAndAShipmentNeverBothSucceed) {
  for (int round = 0; round < 20; ++round) {
    const std::string id = order_worth(500);
    auto voided = service.start("POST", "/v1/payments/" + authorized(id) + "/voids", "");
    if (round % 2 == 0) voided.wait();
    const int shipped = ship(id).status;
    EXPECT_THAT((std::set{shipped, voided.get().status}), ElementsAre(201, 409));
  }
}

TEST_F(Payments, CancellingAnAuthorizedOrderVoidsItAndAVoidedOneCanBePaidAgain) {
  const std::string cancelled = order_worth(500);
  const std::string card = authorized(cancelled);
  cancel(cancelled);
  ASSERT_TRUE(eventually([&] { return order(cancelled)["payment_status"] == "voided"; }));
  EXPECT_EQ(payment(card)["status"], "voided");
  EXPECT_THAT(book_of(cancelled), testing::IsEmpty());

  const std::string kept = order_worth(500);
  EXPECT_EQ(act_on(authorized(kept), "voids").body["status"], "voided");
  EXPECT_EQ(pay(kept).status, 201);
  EXPECT_EQ(ship(kept).status, 201);
}

TEST_F(Payments, TheLedgerIsAppendOnlySurvivesARereadAndExportsAPeriod) {
  pay(order_worth(700, {{"currency", "JPY"}}));
  const std::string id = order_worth(1000);
  act_on(pay(id).id(), "refunds", {{"amount", 250}});
  ASSERT_TRUE(readers_catch_up());
  EXPECT_THROW(database.run("DELETE FROM ledger_entries"), DatabaseError);
  database.run("UPDATE outbox_readers SET position = 0 WHERE name = 'ledger'");
  service.restart(SIGKILL);
  ASSERT_TRUE(readers_catch_up());
  EXPECT_EQ(service.read("/v1/ledger/balances")["data"], Json::parse(R"([
    {"account": "provider:manual", "currency": "JPY", "debit": 700, "credit": 0},
    {"account": "sales", "currency": "JPY", "debit": 0, "credit": 700},
    {"account": "provider:manual", "currency": "USD", "debit": 1000, "credit": 250},
    {"account": "refunds", "currency": "USD", "debit": 250, "credit": 0},
    {"account": "sales", "currency": "USD", "debit": 0, "credit": 1000}])"));

  const std::vector<Json> entries = service.read_all("/v1/ledger/entries?currency=USD");
  EXPECT_EQ(entries.at(1)["event_id"],
            service.read_all("/v1/events?type=payment.refunded").at(0)["id"]);
  const std::string file =
      service
          .get("/v1/ledger/entries.csv?from=" + entries[0]["time"].get<std::string>() +
               "&to=" + entries[1]["time"].get<std::string>())
          .text;
  EXPECT_EQ(std::ranges::count(file, '\n'), 3);
  EXPECT_THAT(file, HasSubstr(R"("USD","provider:manual",1000,0,")" + id));
  EXPECT_THAT(file, HasSubstr(R"("USD","sales",0,1000,")" + id));
}

TEST_F(Payments, WhatNeedsAttentionIsOneListAcrossItsPages) {
  const std::string id = order_worth(1000);
  service.post("/v1/stock/mug/adjustments", {{"set", 0}});
  database.run_script(R"sql(
    INSERT INTO webhook_endpoints (id, settings, status, secret, created_at)
    VALUES (gen_random_uuid(), '{}', 'disabled', '', now());
    INSERT INTO webhook_failures
    SELECT id, ordering_key, position, 1, NULL, 'status 500', now()
    FROM webhook_endpoints, outbox WHERE position <= 2;
    INSERT INTO inbound_events (source_name, event_source, event_id, type, subject, fact, status,
                                reason, received_at, retry_at)
    SELECT 'bank', 'b', n, 'payment.settled', 'x', '{}', 'refused', 'not_found', now(), now()
    FROM generate_series(1, 2) AS n)sql");
  EXPECT_THAT(concerns(), ElementsAre("stock_shortfall", "dead_letter", "dead_letter",
                                      "inbound_event_refused", "inbound_event_refused"));
  EXPECT_EQ(service.read_all("/v1/attention").at(2)["order_id"], id);
  EXPECT_EQ(service.get("/v1/attention?cursor=6178").status, 422);
  database.run("DELETE FROM webhook_endpoints");
}

TEST_F(Payments, ErasingACustomerLeavesNoTraceOfThemAndTheBooksWhole) {
  const auto order_by = [&](const std::string& customer, const std::string& name) {
    return order_worth(1000, {{"customer_id", customer},
                              {"contact", {{"name", name}}},
                              {"shipping_address", {{"street", name + " Road"}}}});
  };
  const std::string id = order_by("gone", "Erasable");
  service.post("/v1/orders/" + id + "/address-changes",
               {{"shipping_address", {{"street", "Erasable Lane"}}}}, idempotency_key());
  pay(id);
  ship(id);
  const std::string other = order_by("stays", "Lasting");
  ASSERT_TRUE(readers_catch_up());
  const auto tables_naming = [&](const std::string& name) {
    return count_of(R"sql(
      SELECT count(*) FROM pg_tables WHERE schemaname = 'ordercast' AND
        query_to_xml(format('SELECT * FROM %I', tablename), false, false, '')::text LIKE '%)sql" +
                    name + "%'");
  };
  ASSERT_GT(tables_naming("Erasable"), 0);

  EXPECT_EQ(service.post("/v1/customers/gone/erasures").body["orders"], 1);
  EXPECT_EQ(tables_naming("Erasable"), 0);
  EXPECT_THAT(service.get("/v1/events").text, testing::Not(HasSubstr("Erasable")));
  EXPECT_EQ(order(id)["status"], "shipped");
  EXPECT_EQ(order(other)["contact"]["name"], "Lasting");
  EXPECT_THAT(book_of(id), ElementsAre("provider:manual < sales 1000"));
}

}  // namespace
}  // namespace ordercast::test
