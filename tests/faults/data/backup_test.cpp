#include <fstream>

#include "tests/support/service/memory.hpp"
#include "tests/support/service/receiver.hpp"

namespace ordercast::test {
namespace {

using testing::HasSubstr;
namespace fs = std::filesystem;

class Backup : public WebhookTest {
 protected:
  Finished run(const std::string& command, Arguments storage) const {
    storage.insert(storage.begin(), {command, file});
    return run_to_end(ordercast_command(storage));
  }

  void succeed(const std::string& command, const Arguments& storage) const {
    const Finished finished = run(command, storage);
    ASSERT_EQ(finished.exit_code, 0) << finished.output;
  }

  TemporaryFolder folder;
  std::string file = folder.path() / "my shop.backup";
  std::string data = folder.path() / "my data";
};

TEST_F(Backup, TakenUnderLoadRestoresToAShopThatGoesOn) {
  stock("mug", 100'000);
  subscribe({{"event_types", {"order.confirmed"}}});
  service.send("PATCH", path, {{"status", "paused"}});
  const auto place_first = [](const ApiClient& client) {
    return client.post("/v1/orders", order_of({{"mug", 1}}), idempotency_key("first"));
  };
  const Response first = place_first(service);
  {
    const std::jthread shopper([&](const std::stop_token& stop) {
      for (int i = 0; i < 2'000 && !stop.stop_requested(); ++i) pay(confirmed({{"mug", 1}}));
    });
    ASSERT_TRUE(eventually([&] { return level("mug")["reserved"] > 10; }));
    succeed("backup", {"--database-url", database_url + " password='it\\'s secret'"});
  }
  EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_read | fs::perms::owner_write);

  const std::string url = empty_database();
  succeed("restore", {"--database-url", url});
  const RunningService restored({"--database-url", url, "--allow-webhook-networks", "127.0.0.0/8"});
  EXPECT_EQ(place_first(restored).text, first.text);
  EXPECT_EQ(restored.post("/v1/orders", order_of({{"mug", 1}}), idempotency_key()).status, 201);
  const std::size_t orders = restored.read_all("/v1/orders").size();
  EXPECT_GT(orders, 10);
  EXPECT_EQ(restored.read("/v1/stock/mug")["reserved"], orders);
  restored.send("PATCH", path, {{"status", "active"}});
  EXPECT_TRUE(receiver.accepts(orders));
  EXPECT_EQ(run_to_end(ordercast_command({"audit", "--database-url", url})).exit_code, 0);
}

TEST_F(Backup, WorksForThePrivatePostgresRunningOrNotAndSoDoesAColdCopy) {
  stock("mug", 1);
  succeed("backup", {"--database-url", database_url});
  succeed("restore", {"--data-dir", data});
  {
    const RunningService running({"--data-dir", data});
    running.post("/v1/stock/mug/adjustments", {{"delta", 1}});
    succeed("backup", {"--data-dir", data});
  }
  const auto on_hand_in = [](const Arguments& storage) {
    return RunningService(storage).read("/v1/stock/mug")["on_hand"];
  };
  const auto on_hand_in_backup = [&] {
    const Arguments storage{"--database-url", empty_database()};
    succeed("restore", storage);
    return on_hand_in(storage);
  };
  EXPECT_EQ(on_hand_in_backup(), 2);
  fs::remove(file);
  succeed("backup", {"--data-dir", data});
  EXPECT_EQ(on_hand_in_backup(), 2);
  ASSERT_EQ(run_to_end({"cp", "-a", data, data + " copy"}).exit_code, 0);
  EXPECT_EQ(on_hand_in({"--data-dir", data + " copy"}), 2);
}

TEST_F(Backup, NeverOverwritesDataOrLeavesHalfOfIt) {
  stock("mug", 1);
  succeed("backup", {"--database-url", database_url});
  const std::string whole = text_of_file(file);
  EXPECT_THAT(run("restore", {"--database-url", database_url}).output, HasSubstr("already holds"));

  const Arguments empty{"--database-url", empty_database()};
  EXPECT_THAT(run("backup", empty).output, HasSubstr("holds no ordercast data"));
  EXPECT_THAT(run("backup", {"--data-dir", data}).output, HasSubstr("there is no database"));
  const Finished without_room =
      run_to_end({"prlimit", "--fsize=4096", ordercast_command({}).front(), "backup", file,
                  "--database-url", database_url});
  EXPECT_THAT(without_room.output, HasSubstr("the backup failed"));
  EXPECT_EQ(text_of_file(file), whole);
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);

  fs::resize_file(file, whole.size() - 200);
  EXPECT_THAT(run("restore", empty).output, HasSubstr("nothing was restored"));
  std::ofstream(file) << whole;
  succeed("restore", empty);
}

TEST_F(Backup, ADataFolderOfAnotherMajorVersionIsExplainedAndLeftAlone) {
  RunningService({"--data-dir", data}).post("/v1/stock/mug/adjustments", {{"delta", 7}});
  const std::string cluster = data + "/postgres/cluster/";
  const std::string own_version = text_of_file(cluster + "PG_VERSION");
  const std::string control = text_of_file(cluster + "global/pg_control");
  std::ofstream(cluster + "PG_VERSION") << "29\n";
  const Finished refused =
      run_to_end(ordercast_command({"serve", "--data-dir", data, "--listen", "127.0.0.1:0"}));
  EXPECT_EQ(refused.exit_code, 2);
  EXPECT_THAT(refused.output, HasSubstr("install postgresql-29"));
  EXPECT_EQ(text_of_file(cluster + "global/pg_control"), control);
  std::ofstream(cluster + "PG_VERSION") << own_version;
  EXPECT_EQ(RunningService({"--data-dir", data}).read("/v1/stock/mug")["on_hand"], 7);
}

}  // namespace
}  // namespace ordercast::test
