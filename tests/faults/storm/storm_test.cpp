#include <fmt/core.h>

#include "tests/faults/storm/shaky_shop.hpp"
#include "tests/faults/storm/shopper.hpp"
#include "tests/support/service/receiver.hpp"

namespace ordercast::test {
namespace {

std::uint32_t storm_setting(const char* variable, std::uint32_t otherwise) {
  const char* text = secure_getenv(variable);
  return text != nullptr ? std::stoul(text) : otherwise;
}

// scripts/storm sets the count and the seed. The seed draws the faults and the shoppers' choices;
// the timing is the machine's, so a rerun is alike and not the same.
class Storm : public testing::Test {
 protected:
  static constexpr int shopper_count = 8;
  static constexpr int least_changes_between_faults = 20;

  void TearDown() override {
    if (HasFailure()) std::cerr << "Seed " << seed << ". The services' logs:\n" << shop.logs();
  }

  void subscribe() {
    receiver.behave([random = std::minstd_rand(seed)](const Received&) mutable {
      return HttpResponse{random() % 20 == 0 ? 500 : 204};
    });
    const Json endpoint{{"url", receiver.url()},
                        {"event_types", {"order.*", "payment.*", "stock.*"}},
                        {"retry_schedule_seconds", std::vector(50, 0)}};
    ASSERT_EQ(shop.writer().post("/v1/webhook-endpoints", endpoint).status, 201);
  }

  void shop_until(const std::stop_token& stop, std::uint32_t own_seed) {
    Shopper shopper(shop.clients(), own_seed, tally);
    try {
      shopper.restock("plenty", 1'000'000);
      shopper.restock("scarce", 1);
      while (!stop.stop_requested()) shopper.live_one_order();
    } catch (const std::exception& error) {
      ADD_FAILURE() << error.what();
    }
    const std::lock_guard lock(history_mutex);
    history.absorb(std::move(shopper.history));
  }

  // Each kind comes once in every round. One fault in four follows the last with no time to
  // recover.
  void strike() {
    std::mt19937 random(seed);
    std::vector<ShakyShop::Fault> faults = shop.faults();
    for (std::uint32_t done = 0; done < fault_count && !HasFailure(); ++done) {
      if (done % faults.size() == 0) std::ranges::shuffle(faults, random);
      const ShakyShop::Fault& fault = faults[done % faults.size()];
      fmt::print("{:5}  {:7} changes so far  {}\n", done + 1, tally.acknowledged.load(),
                 fault.name);
      std::fflush(stdout);
      fault.strike();
      if (random() % 4 == 0) continue;
      const int goal = tally.acknowledged + least_changes_between_faults;
      ASSERT_TRUE(eventually([&] { return tally.acknowledged >= goal; }))
          << "after: " << fault.name;
    }
  }

  void await_rest(Database& database) {
    ASSERT_TRUE(eventually([&] {
      return database
          .run(R"sql(
        SELECT NOT EXISTS (SELECT FROM orders WHERE due_at IS NOT NULL)
           AND NOT EXISTS (SELECT FROM payments WHERE due_at IS NOT NULL)
           AND NOT EXISTS (SELECT FROM webhook_failures)
           AND checkpoint = head AND head = (SELECT min(position) FROM outbox_readers)
        FROM journal)sql")[0]
          .boolean(0);
    }));
  }

  void check_orders(Database& database) {
    const Rows stored = database.run(R"sql(
      SELECT orders.id, status, coalesce(captured, 0), coalesce(refunded, 0) FROM orders
      LEFT JOIN (SELECT (state::json ->> 'order_id')::uuid AS id,
                        sum((state::json ->> 'captured')::bigint) AS captured,
                        sum((state::json ->> 'refunded')::bigint) AS refunded
                 FROM payments GROUP BY 1) AS money USING (id))sql");
    EXPECT_EQ(stored.size(), history.orders.size());
    for (const Row& row : stored) {
      const auto told = history.orders.find(row.text(0));
      ASSERT_NE(told, history.orders.end()) << "nobody was told of order " << row.text(0);
      const auto& [status, captured, refunded] = told->second;
      ASSERT_EQ(std::tuple(row.text(1), row.integer(2), row.integer(3)),
                std::tuple(status, captured, refunded))
          << row.text(0);
    }
  }

  void check_stock_and_ledger(const ApiClient& writer) {
    for (const auto& [sku, on_hand] : history.on_hand) {
      const Json stored = writer.read("/v1/stock/" + sku);
      EXPECT_EQ(stored["on_hand"], on_hand) << sku;
      EXPECT_EQ(stored["reserved"], 0) << sku;
      const Json in_memory = writer.post("/v1/stock/" + sku + "/adjustments", {{"delta", 0}}).body;
      EXPECT_EQ(in_memory["locations"], stored["locations"]);
    }
    std::int64_t unbooked = 0;
    for (const auto& [id, order] : history.orders) unbooked += order.captured - order.refunded;
    for (const Json& balance : writer.read_all("/v1/ledger/balances")) {
      if (!balance["account"].get<std::string>().starts_with("provider:")) continue;
      unbooked -= balance["debit"].get<std::int64_t>() - balance["credit"].get<std::int64_t>();
    }
    EXPECT_EQ(unbooked, 0);
  }

  // Returns the number of events.
  std::size_t check_receiver(const ApiClient& writer) {
    std::map<std::string, Json> committed;
    for (Json& event : writer.read_all("/v1/events?limit=1000&type=order.*,payment.*,stock.*"))
      committed[event["id"]] = event;
    std::set<std::string> arrived;
    for (const Received& request : receiver.requests()) {
      const Json& event = request.events.at(0);
      const auto found = committed.find(event["id"]);
      EXPECT_TRUE(found != committed.end() && found->second == event)
          << "never committed: " << event;
      if (request.status == 204) arrived.insert(event["id"].get<std::string>());
    }
    EXPECT_EQ(arrived.size(), committed.size());
    receiver.expect_first_arrivals_in_order();
    return committed.size();
  }

  std::uint32_t fault_count = storm_setting("STORM_FAULTS", 20);
  std::uint32_t seed = storm_setting("STORM_SEED", 20270102);
  Receiver receiver;
  ShakyShop shop{seed};
  Tally tally;
  std::mutex history_mutex;
  History history;
};

TEST_F(Storm, LosesAndDoublesNothingThatWasAcknowledged) {
  subscribe();
  {
    std::vector<std::jthread> shoppers;
    for (int i = 1; i <= shopper_count; ++i) {
      shoppers.emplace_back([this, i](const std::stop_token& stop) { shop_until(stop, seed + i); });
    }
    strike();
    // So that the checks do not begin in the middle of the last fault.
    const int goal = tally.acknowledged + least_changes_between_faults;
    EXPECT_TRUE(HasFailure() || eventually([&] { return tally.acknowledged >= goal; }));
  }
  ASSERT_FALSE(HasFailure());
  Database database(shop.database_url());
  database.run_script("SET enable_hashjoin = on");
  await_rest(database);
  check_orders(database);
  const std::size_t events = check_receiver(shop.writer());
  check_stock_and_ledger(shop.writer());
  const Finished audit =
      run_to_end(ordercast_command({"audit", "--database-url", shop.database_url()}));
  EXPECT_EQ(audit.exit_code, 0) << audit.output;
  EXPECT_GE(tally.acknowledged, fault_count * least_changes_between_faults / 2);
  fmt::print(
      "{} faults, seed {}: {} changes acknowledged, {} attempts unanswered, {} orders, {} events "
      "in {} accepted deliveries\n",
      fault_count, seed, tally.acknowledged.load(), tally.unanswered.load(), history.orders.size(),
      events, receiver.accepted().size());
}

}  // namespace
}  // namespace ordercast::test
