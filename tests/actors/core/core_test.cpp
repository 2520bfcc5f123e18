#include "actors/core/core.hpp"

#include <atomic>
#include <deque>
#include <future>
#include <mutex>

#include <gmock/gmock.h>

#include "actors/inspection/vitals.hpp"
#include "persistence/journal/aggregate_tables.hpp"
#include "persistence/system/new_uuid.hpp"
#include "tests/support/eventually.hpp"
#include "tests/support/test_database.hpp"

namespace ordercast::test {
namespace {

using namespace std::chrono_literals;

// A provider that never answers its first call, and notes what was committed when it was called.
class ForgetfulGateway : public PaymentGateway {
 public:
  explicit ForgetfulGateway(const std::string& url) : database_(url) {}

  void call(const ProviderCall& call, Done done) override {
    const std::lock_guard lock(mutex_);
    const Snapshot stored = load_snapshot(database_, {kind_of<Payment>, call.payment_id.text()});
    EXPECT_TRUE(stored.state && open_call_of(*stored.state));
    keys_.push_back(call.idempotency_key());
    done(keys_.size() == 1 ? std::nullopt : std::optional(ProviderAnswer{.approved = true}));
  }

  std::vector<std::string> keys() {
    const std::lock_guard lock(mutex_);
    return keys_;
  }

 private:
  std::mutex mutex_;
  Database database_;
  std::vector<std::string> keys_;
};

// The real actors on a real database, with a clock that only the test moves.
class CoreTest : public testing::Test {
 protected:
  CoreTest() { start_core(); }

  void start_core() {
    core.reset();
    core.emplace(runtime, tail,
                 CoreSettings{url,
                              [this] { return now.load(); },
                              {{Provider::sandbox, gateway}},
                              std::make_shared<Vitals>()});
    ASSERT_TRUE(eventually([&] { return core->is_writer(); }));
  }

  // The answer's body is the status of the order, if the command was for one.
  std::future<Result> start(Command command, const std::string& key = "") {
    const auto promise = std::make_shared<std::promise<Result>>();
    Request request{.command = std::move(command), .render = [](const Outcome& outcome) {
                      const auto* order = outcome.subject.as<Order>();
                      return Answer{200,
                                    order != nullptr ? std::to_string(int(order->status)) : ""};
                    }};
    if (!key.empty()) request.claim = {key, "same"};
    request.reply = Reply([promise](Result result) { promise->set_value(std::move(result)); });
    core->submit(std::move(request));
    return promise->get_future();
  }

  static OrderStatus status_in(const Result& result) {
    return OrderStatus(std::stoi(result.answer.body));
  }
  static PlaceOrder order_for(const std::vector<std::string>& skus) {
    PlaceOrder place{OrderId(new_uuid()), CustomerId("c"), Currency("USD")};
    for (const std::string& sku : skus) {
      place.lines.push_back({int(place.lines.size()) + 1, Sku(sku), Quantity(1), Money(5)});
    }
    return place;
  }
  void stock(const std::string& sku, int delta) {
    start(AdjustStock{Sku(sku), default_location, delta}).get();
  }
  Order stored_order(const OrderId& id) {
    return *load_snapshot(database, {kind_of<Order>, id.text()}).as<Order>();
  }
  std::int64_t reserved(const std::string& sku) {
    return load_snapshot(database, {kind_of<InventoryItem>, sku})
        .as<InventoryItem>()
        ->reserved()
        .count();
  }
  std::int64_t count(const std::string& table) {
    return database.run("SELECT count(*) FROM " + table)[0].integer(0);
  }

  // Adds a SKU with one unit or none that is not in memory, and that cannot be loaded until
  // `release_cold_sku`. An order for it stays half done meanwhile.
  void add_cold_sku(int units) {
    stock("cold", units);
    start_core();
    blocker.run_script(R"sql(
      SELECT pg_advisory_lock(1);
      CREATE FUNCTION waits() RETURNS boolean LANGUAGE sql
        AS 'SELECT pg_advisory_xact_lock_shared(1); SELECT true';
      ALTER TABLE inventory_items RENAME TO items;
      CREATE VIEW inventory_items AS
        SELECT * FROM items WHERE CASE id WHEN 'cold' THEN waits() ELSE true END)sql");
  }
  void release_cold_sku() { blocker.run("SELECT pg_advisory_unlock(1)"); }

  std::string url = migrated_database();
  Database database{url};
  Database blocker{url};
  std::atomic<Time> now = parse_time("2027-01-01T00:00:00Z");
  std::shared_ptr<ForgetfulGateway> gateway = std::make_shared<ForgetfulGateway>(url);
  ActorRuntime runtime;
  OutboxTail tail;
  std::optional<Core> core;
};

TEST_F(CoreTest, NobodyIsTurnedAwayOverAHoldThatIsGivenBack) {
  add_cold_sku(0);
  stock("last", 1);
  auto doomed = start(order_for({"cold", "last"}));
  ASSERT_TRUE(eventually([&] { return reserved("last") == 1; }));
  auto deserving = start(order_for({"last"}));
  auto too_late = start(order_for({"last"}));
  ASSERT_TRUE(eventually([&] { return count("orders") == 3; }));
  release_cold_sku();
  EXPECT_EQ(status_in(doomed.get()), OrderStatus::rejected);
  EXPECT_EQ(status_in(deserving.get()), OrderStatus::confirmed);
  EXPECT_EQ(status_in(too_late.get()), OrderStatus::rejected);
}

TEST_F(CoreTest, TheNextWriterFinishesAHalfDoneOrderOnce) {
  add_cold_sku(1);
  stock("warm", 5);
  auto first = start(order_for({"cold", "warm"}), "key");
  ASSERT_TRUE(eventually([&] { return reserved("warm") == 1 && count("processed_events") > 0; }));
  database.run("SELECT pg_terminate_backend(pid) FROM pg_locks WHERE NOT granted");
  EXPECT_EQ(first.get().ending, Result::Ending::unavailable);
  release_cold_sku();

  Result retry{};
  ASSERT_TRUE(eventually([&] {
    retry = start(order_for({"cold", "warm"}), "key").get();
    return retry.ending != Result::Ending::unavailable;
  }));
  EXPECT_EQ(retry.ending, Result::Ending::replayed);
  EXPECT_EQ(status_in(retry), OrderStatus::confirmed);
  EXPECT_EQ(count("orders"), 1);
  EXPECT_EQ(reserved("warm"), 1);
  EXPECT_EQ(reserved("cold"), 1);
  EXPECT_EQ(count("processed_events"), 0);
}

TEST_F(CoreTest, TheNextWriterKnowsEveryKey) {
  const auto send_all = [&] {
    std::vector<std::future<Result>> results(limits::keys_per_listing + 500);
    for (std::size_t i = 0; i < results.size(); ++i) {
      results[i] = start(order_for({"mug"}), std::to_string(i));
      // In small bursts, so that most come after the writer has listed the keys.
      if (i % 20 == 0) results[i].wait();
    }
    return std::ranges::count_if(results, [](std::future<Result>& result) {
      return result.get().ending == Result::Ending::replayed;
    });
  };
  EXPECT_EQ(send_all(), 0);
  start_core();
  EXPECT_EQ(send_all(), limits::keys_per_listing + 500);
}

TEST_F(CoreTest, UnderLoadAnOrderTakesOneCommitAndTwoEvents) {
  const std::vector<std::string> skus{"a", "b", "c", "d", "e", "f"};
  for (const std::string& sku : skus) stock(sku, 1'000);
  std::vector<std::future<Result>> results(600);
  for (std::size_t i = 0; i < results.size(); ++i) {
    results[i] = start(order_for(skus), std::to_string(i));
  }
  for (auto& result : results) EXPECT_EQ(status_in(result.get()), OrderStatus::confirmed);
  // A tick may cut into a wave.
  EXPECT_LT(count(R"sql((SELECT FROM outbox WHERE aggregate_type = 'order' GROUP BY aggregate_id
                         HAVING count(DISTINCT xmin::text) > 1 OR count(*) > 2) AS others)sql"),
            150);
}

TEST_F(CoreTest, RequestsPastTheLimitAreTurnedAwayAtOnce) {
  add_cold_sku(0);
  std::vector<std::future<Result>> waiting(limits::requests_in_flight + 1);
  for (auto& each : waiting) each = start(AdjustStock{Sku("cold"), default_location, 1});
  EXPECT_EQ(waiting.back().get().ending, Result::Ending::overloaded);
  release_cold_sku();
  EXPECT_EQ(waiting.front().get().ending, Result::Ending::answered);
}

TEST_F(CoreTest, AnIdleActorIsStopped) {
  // Were the actor still in memory, it would not notice its stored state being changed.
  stock("mug", 1);
  database.run("UPDATE inventory_items SET version = 1000");
  // Two expiries take two ticks, and the second has seen the later time throughout.
  stock("clock", 1);
  for (int tick = 0; tick < 2; ++tick) {
    start(order_for({"clock"})).get();
    now = now.load() + limits::default_hold;
    ASSERT_TRUE(eventually([&] { return reserved("clock") == 0; }));
  }
  stock("mug", 0);
  EXPECT_EQ(load_snapshot(database, {kind_of<InventoryItem>, "mug"}).version, 1001);
}

TEST_F(CoreTest, ActorsThatArePushedOutLoseNothing) {
  // More orders than may be resident, each asked again while others push it out.
  constexpr int orders = 2 * limits::resident_others_per_kind + 500;
  stock("tea", orders);
  std::deque<std::future<Result>> cancellations;
  std::deque<std::pair<OrderId, std::future<Result>>> placements;
  for (int i = 0; i < orders || !placements.empty(); ++i) {
    if (i < orders) {
      const PlaceOrder place = order_for({"tea"});
      placements.emplace_back(place.order_id, start(place));
    }
    if (i < int(limits::resident_others_per_kind)) continue;
    ASSERT_EQ(status_in(placements.front().second.get()), OrderStatus::confirmed);
    cancellations.push_back(start(CancelOrder{placements.front().first}));
    placements.pop_front();
    if (cancellations.size() < 1000) continue;
    ASSERT_EQ(status_in(cancellations.front().get()), OrderStatus::cancelled);
    cancellations.pop_front();
  }
  for (auto& each : cancellations) ASSERT_EQ(status_in(each.get()), OrderStatus::cancelled);
  EXPECT_EQ(reserved("tea"), 0);
}

TEST_F(CoreTest, AProviderIsCalledAfterTheCommitAndAlwaysUnderOneKey) {
  stock("mug", 1);
  const PlaceOrder place = order_for({"mug"});
  start(place).get();
  start(PayOrder{place.order_id, PaymentId(new_uuid()), Provider::sandbox}).get();
  ASSERT_TRUE(eventually([&] { return gateway->keys().size() == 1; }));
  start_core();
  now = now.load() + limits::first_provider_retry;
  ASSERT_TRUE(eventually(
      [&] { return stored_order(place.order_id).payment_status == OrderPaymentStatus::paid; }));
  EXPECT_THAT(gateway->keys(), testing::ElementsAre(gateway->keys()[0], gateway->keys()[0]));
}

TEST_F(CoreTest, MoreHoldsThanOneSweepTakesAllExpire) {
  constexpr int orders = limits::deadlines_per_sweep + 200;
  stock("mug", orders);
  std::vector<std::future<Result>> placements(orders);
  for (auto& each : placements) each = start(order_for({"mug"}));
  for (auto& each : placements) each.get();
  EXPECT_EQ(reserved("mug"), orders);
  now = now.load() + limits::default_hold;
  EXPECT_TRUE(eventually([&] { return reserved("mug") == 0; }));
}

TEST_F(CoreTest, AnActorThatThrowsCarriesOnFromItsStoredState) {
  stock("mug", 5);
  const Sku mug("mug");
  auto before = start(AdjustStock{mug, default_location, 1});
  auto bug = start(ReleaseStock{mug, OrderId(new_uuid()), {{mug, default_location, Quantity(1)}}});
  auto after = start(AdjustStock{mug, default_location, 1});
  for (auto* each : {&before, &bug, &after})
    EXPECT_EQ(each->get().ending, Result::Ending::answered);
  const Snapshot stored = load_snapshot(database, {kind_of<InventoryItem>, "mug"});
  EXPECT_EQ(stored.version, 3);
  EXPECT_EQ(stored.as<InventoryItem>()->on_hand(), Quantity(7));
}

}  // namespace
}  // namespace ordercast::test
