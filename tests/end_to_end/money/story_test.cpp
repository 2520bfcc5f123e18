#include "tests/end_to_end/money/money_test.hpp"

namespace ordercast::test {
namespace {

using testing::ElementsAre;
using Story = MoneyTest;

Json units(int line_id, int quantity) {
  return {{"lines", {{{"line_id", line_id}, {"quantity", quantity}}}}};
}

TEST_F(Story, OfOneOrderFromPlacementToPartialReturn) {
  // A customer orders two cups at 10.00 and a teapot at 30.00, with 6.00 for shipping.
  stock("cup", 10);
  stock("teapot", 1);
  Json body = order_of({{"cup", 2}, {"teapot", 1}}, {{"shipping_amount", 600}});
  body["lines"][1]["unit_price"] = 3000;
  const std::string id = service.post("/v1/orders", body, idempotency_key()).id();
  const auto then = [&](const std::string& action, const Json& request = Json::object()) {
    const Response response = service.post("/v1/orders/" + id + '/' + action, request);
    EXPECT_EQ(response.status, 201) << action << ": " << response;
    return response.body;
  };

  // Before paying, they make it three cups and correct the address.
  EXPECT_EQ(then("amendments", units(1, 3))["total"], 6600);
  then("address-changes", {{"shipping_address", {{"city", "Leeds"}}}});
  EXPECT_EQ(level("cup")["available"], 7);

  // Their card is authorised, and no money moves yet.
  const std::string card = then("payments", {{"provider", "sandbox"}, {"capture", "manual"}})["id"];
  EXPECT_EQ(order(id)["payment_status"], "authorized");
  EXPECT_THAT(book_of(id), testing::IsEmpty());

  // The cups leave first, which captures the card.
  EXPECT_EQ(then("shipments", units(1, 3))["status"], "partially_shipped");
  ASSERT_TRUE(eventually([&] { return order(id)["payment_status"] == "paid"; }));
  EXPECT_EQ(level("cup")["on_hand"], 7);

  // The teapot is cancelled. Its price goes back, with its half of the shipping.
  EXPECT_EQ(then("cancellations", units(2, 1))["status"], "shipped");
  ASSERT_TRUE(eventually([&] { return order(id)["refunded"] == 3300; }));
  EXPECT_EQ(level("teapot")["available"], 1);

  // The cups arrive, and one comes back, to be refunded and sold again.
  then("deliveries");
  Json back = units(1, 1);
  back.update({{"restock", true}, {"refund", true}});
  EXPECT_EQ(then("returns", back)["lines"][0]["returned"], 1);
  ASSERT_TRUE(eventually([&] { return order(id)["refunded"] == 4400; }));
  EXPECT_EQ(level("cup")["on_hand"], 8);

  // The shop keeps the worth of two cups, and the timeline and the ledger say how.
  EXPECT_EQ(order(id)["amount_due"], 2200);
  EXPECT_EQ(order(id)["shipping_address"]["city"], "Leeds");
  EXPECT_EQ(payment(card)["status"], "partially_refunded");
  EXPECT_THAT(event_types_of(id),
              ElementsAre("order.placed", "order.confirmed", "order.amended",
                          "order.details_changed", "payment.authorized", "order.shipped",
                          "payment.captured", "order.paid", "order.cancelled", "payment.refunded",
                          "order.delivered", "order.returned", "payment.refunded"));
  EXPECT_THAT(book_of(id),
              ElementsAre("provider:sandbox < sales 6600", "refunds < provider:sandbox 3300",
                          "refunds < provider:sandbox 1100"));
}

}  // namespace
}  // namespace ordercast::test
