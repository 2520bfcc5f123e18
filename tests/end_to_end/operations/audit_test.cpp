#include "persistence/audit/audit.hpp"

#include "tests/support/service/shop_test.hpp"

namespace ordercast::test {
namespace {

class Audit : public ShopTest {
 protected:
  // What the audit says of a copy of the database after `damage`.
  std::string findings_after(const std::string& damage) {
    Database copy(copy_of_database(database_url));
    copy.run_script(damage);
    std::string lines;
    for (const AuditFinding& finding : ordercast::audit(copy)) {
      for (const std::string& example : finding.examples) lines += example + '\n';
    }
    return lines;
  }
};

TEST_F(Audit, NamesEachKindOfBreach) {
  stock("mug", 3);
  const std::string shipped = confirmed({{"mug", 1}});
  pay(shipped);
  ship(shipped);
  const std::string refunded = confirmed({{"mug", 1}});
  pay(refunded);
  cancel(refunded);
  confirmed({{"mug", 1}});
  service.post("/v1/orders/" + shipped + "/returns", {{"restock", true}});
  service.post("/v1/stock/mug/transfers", {{"from", "default"}, {"to", "annex"}, {"quantity", 1}});
  ASSERT_TRUE(readers_catch_up());
  service.process().signal(SIGTERM);
  service.process().wait();

  const auto set_in = [](const std::string& table, const std::string& path, const std::string& to) {
    const std::string column = table == "outbox" ? "payload" : "state";
    return "UPDATE " + table + " SET " + column + " = jsonb_set(" + column + "::jsonb, '{" + path +
           "}', '" + to + "', false)";
  };
  const std::vector<std::pair<std::string, std::string>> cases{
      {"DELETE FROM outbox WHERE position = 3", "events 3 to 3 are missing"},
      {"UPDATE outbox SET payload = '{' WHERE position = 2", "event 2 is damaged"},
      {"UPDATE orders SET version = version + 1", "but has"},
      {"DELETE FROM payments", "is at version 0"},
      {set_in("orders", "status", "\"expired\""), "its events leave it"},
      {set_in("inventory_items", "locations,0,reserved", "0"), "its movements give"},
      {set_in("outbox", "delta", "1"), "was oversold by 1"},
      {set_in("outbox", "delta", "1"), "add up to 2 instead of 0"},
      {set_in("orders", "lines,0,quantity", "2"), "instead of 2"},
      {set_in("payments", "refunded", "7"), "its state says 1000 and 7"},
      {"UPDATE outbox SET event_type = 'payment.captured' WHERE event_type = 'payment.refunded'",
       "captured 2 times"},
      {set_in("orders", "total", "999"), "keeps 1000 where 999 is due"},
      {set_in("payments", "amount", "999"), "its payment is of 999"},
      {set_in("orders", "lowered_total", "500"), "has 500 taken off its total"},
      {set_in("orders", "progress,0,returned", "0"), "its events give"},
      {set_in("outbox", "restock", "false"), "restocked -1 too few"},
      {set_in("payments", "status", "\"authorized\""), "does not want"},
      {"DELETE FROM outbox WHERE event_type = 'order.paid'", "shipped before it was paid"},
      {"UPDATE ledger_balances SET debit = debit + 1",
       "USD has debits of 3003 and credits of 3000"},
      {"DELETE FROM ledger_balances", "its entries give 2000 and 1000"},
      {"DROP TRIGGER append_only ON ledger_entries; DELETE FROM ledger_entries",
       "but the ledger has"},
      {set_in("outbox", "currency", "\"EUR\""), "does not fit its event"},
      {set_in("orders", "total", "\"x\""), "damaged data"},
      {"UPDATE orders SET due_at = NULL", "with no deadline"},
      {"INSERT INTO outbox_readers VALUES ('eager', 9999)", "reader eager"},
  };
  EXPECT_EQ(findings_after("SELECT 1"), "");
  for (const auto& [damage, finding] : cases) {
    EXPECT_THAT(findings_after(damage), testing::HasSubstr(finding)) << damage;
  }
}

TEST_F(Audit, ExitsWithOneOnABreach) {
  stock("mug", 3);
  database.run("UPDATE inventory_items SET version = 9");
  is_damaged = true;
  EXPECT_THAT(audit().output, testing::HasSubstr("inventory mug is at version 9 but has 1 events"));
}

}  // namespace
}  // namespace ordercast::test
