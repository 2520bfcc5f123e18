#include <set>

#include "tests/cassandra/cassandra_test.hpp"

namespace ordercast::test {
namespace {

constexpr int devices = 10;

class ThreeNodes : public CassandraTest {
 protected:
  ThreeNodes() : CassandraTest({"--cassandra-replication-factor", "3"}) {}

  // One row for each device, so that every node coordinates some.
  Response write_round(int number, const std::string& level) const {
    Json rows;
    for (int device = 0; device < devices; ++device) {
      rows.push_back(reading(std::to_string(device), number));
    }
    return post_to("readings", "rows", {{"rows", rows}, {"consistency", level}});
  }

  Json query(const std::string& table, const std::string& device, const std::string& level,
             const Json& cursor = {}) const {
    const Json body{{"key", {{"device", device}}}, {"consistency", level}, {"limit", 1000}};
    return post_to(table, "query", cursor.is_null() ? body : changed(body, {{"cursor", cursor}}))
        .body;
  }

  void expect_rounds(const std::set<int>& acknowledged) const {
    for (int device = 0; device < devices; ++device) {
      std::set<int> missing = acknowledged;
      Json cursor;
      do {
        const Json page = query("readings", std::to_string(device), "QUORUM", cursor);
        for (const Json& row : page.at("data")) missing.erase(row["number"].get<int>());
        cursor = page["next_cursor"];
      } while (!cursor.is_null());
      EXPECT_THAT(missing, testing::IsEmpty()) << "of device " << device;
    }
  }

  // Adds one to a counter by compare-and-set, and returns the status.
  int count_up() const {
    const Json page = query("counter", "d", "QUORUM");
    if (!page.contains("data")) return 409;
    const double value = page["data"].at(0)["value"];
    const Json row = changed(reading("d", 0), {{"value", value + 1}});
    return post_to("counter", "rows",
                   {{"rows", {row}}, {"if", {{"value", value}}}, {"consistency", "QUORUM"}})
        .status;
  }
};

// Repeats some work on each of two threads for as long as it lives.
class Load {
 public:
  explicit Load(const std::function<void()>& work) {
    constexpr int most_rounds = 20'000;
    for (std::jthread& thread : threads_) {
      thread = std::jthread([work](const std::stop_token& stop) {
        for (int round = 0; round < most_rounds && !stop.stop_requested(); ++round) work();
      });
    }
  }

 private:
  std::array<std::jthread, 2> threads_;
};

TEST_F(ThreeNodes, AWriteThatTimesOutIsRetriedWithItsWriteTime) {
  declare("slow", readings);
  const auto start_write = [&](int number) {
    const Json body{{"rows", {reading("d", number)}}, {"consistency", "ALL"}};
    return service.start("POST", "/v1/tables/slow/rows", body.dump());
  };
  ASSERT_EQ(start_write(1).get().status, 201);
  std::future<Response> pending;
  {
    const HungNode hung(3);
    pending = start_write(2);
    service.process().await_output("(trying again)");
  }
  const Response written = pending.get();
  ASSERT_EQ(written.status, 201) << written;
  const Json row =
      post_to("slow", "query", {{"key", {{"device", "d"}, {"number", 2}}}, {"versions", 1}})
          .body["data"]
          .at(0);
  EXPECT_EQ(row["_versions"]["value"].at(0)["write_time"], written.body["write_time"]);
}

TEST_F(ThreeNodes, WithOneKilledUnderLoadQuorumLosesNoAcknowledgedWriteAndAllIsRefused) {
  ASSERT_EQ(declare("readings", readings).status, 201);
  ASSERT_EQ(declare("counter", changed(readings, {{"conditional", true}})).status, 201);
  ASSERT_EQ(post_to("counter", "rows", {{"rows", {reading("d", 0)}}, {"if", "absent"}}).status,
            201);
  ASSERT_TRUE(eventually([&] { return write_round(0, "ALL").status == 201; }));

  std::mutex mutex;
  std::set<int> acknowledged;
  std::map<int, int> counts_by_status;
  {
    std::atomic<int> next = 1;
    const Load writes([&] {
      const int number = next++;
      if (write_round(number, "QUORUM").status != 201) return;
      const std::lock_guard lock(mutex);
      acknowledged.insert(number);
    });
    const Load counting([&] {
      const int status = count_up();
      const std::lock_guard lock(mutex);
      ++counts_by_status[status];
    });
    const auto goes_on = [&] {
      const auto progress = [&] {
        const std::lock_guard lock(mutex);
        return std::pair(acknowledged.size(), counts_by_status[201]);
      };
      const auto before = progress();
      return eventually([&] {
        return progress().first >= before.first + 100 && progress().second >= before.second + 3;
      });
    };
    ASSERT_TRUE(goes_on());
    cluster({"kill", "1"});
    ASSERT_TRUE(goes_on());
  }

  // Until the others have noticed, a write at ALL times out instead.
  Response refused;
  EXPECT_TRUE(eventually([&] {
    refused = write_round(-1, "ALL");
    return refused.status != 503 || refused.text.contains("alive");
  }));
  EXPECT_EQ(refused.status, 503);
  EXPECT_THAT(refused.text, testing::HasSubstr("ALL: 3 needed, 2 alive"));
  expect_rounds(acknowledged);
  const double counted = query("counter", "d", "QUORUM")["data"].at(0)["value"];
  EXPECT_GE(counted, counts_by_status[201]);
  EXPECT_LE(counted, counts_by_status[201] + counts_by_status[503]);

  // Now every quorum has the node that missed writes, and some requests go to one that is hung.
  cluster({"start", "3"});
  ASSERT_TRUE(eventually([&] { return write_round(-2, "ALL").status == 201; }));
  const HungNode hung(2);
  EXPECT_TRUE(eventually([&] { return write_round(-3, "QUORUM").status == 201; }));
  acknowledged.insert({-2, -3});
  expect_rounds(acknowledged);
}

}  // namespace
}  // namespace ordercast::test
