#include <fstream>
#include <regex>

#include <boost/algorithm/string/replace.hpp>

#include "tests/support/paths.hpp"
#include "tests/support/service/memory.hpp"
#include "tests/support/service/receiver.hpp"

namespace ordercast::test {
namespace {

using testing::HasSubstr;
using testing::Not;

// `words` follow the binary's name in a shell.
Arguments shell_command(const std::string& words) {
  return {"sh", "-c", "exec \"$0\" " + words, binary_path()};
}

Arguments first_groups(const std::string& text, const char* pattern) {
  const std::regex expression(pattern);
  return {std::sregex_token_iterator(text.begin(), text.end(), expression, 1), {}};
}

// The help of a command, and of every command below it.
std::vector<std::string> helps_from(const std::string& command) {
  std::vector<std::string> helps{run_to_end(shell_command(command + " --help")).output};
  for (const std::string& list : first_groups(helps[0], R"(Commands:((\n.+)+))")) {
    for (const std::string& name : first_groups(list, R"(\n  (\w+))")) {
      std::ranges::move(helps_from(std::string(command).append(" ").append(name)),
                        std::back_inserter(helps));
    }
  }
  return helps;
}

TEST(Help, HasExamplesWithRealFlagsAndTheManPageHasAllOfIt) {
  const std::vector<std::string> helps = helps_from("");
  ASSERT_GT(helps.size(), 20);
  const std::string man_page =
      boost::replace_all_copy(run_to_end(shell_command("man-page")).output, "\\-", "-");
  for (const std::string& help : helps) {
    EXPECT_THAT(help, HasSubstr("Examples:\n  ordercast "));
    for (const std::string& flag : first_groups(help, R"(\n  (--\S+))")) {
      EXPECT_THAT(man_page, HasSubstr(".B " + flag));
    }
    for (const std::string& example : first_groups(help, R"(\n  ordercast ([^>\n]+))")) {
      const Arguments flags = first_groups(example, R"( (--(?!config)\S+))");
      if (flags.empty()) continue;
      const std::string its_help = run_to_end(shell_command(example + " --help")).output;
      for (const std::string& flag : flags) EXPECT_THAT(its_help, HasSubstr(flag)) << example;
    }
  }
}

TEST(Help, NamesTheVersionThatTheChangelogBeginsWith) {
  const std::string changelog = text_of_file(source_path("CHANGELOG.md"));
  EXPECT_EQ(run_to_end(shell_command("--version")).output,
            "ordercast " + first_groups(changelog, R"(## (\S+))").at(0) + '\n');
}

class CommandLine : public ShopTest {
 protected:
  Arguments command(const std::string& words) const {
    Arguments all{"env",
                  "-C",
                  folder.path(),
                  "ORDERCAST_URL=" + service.address.url,
                  "ORDERCAST_API_KEY=" + admin_key,
                  "ORDERCAST_DATABASE_URL=" + database_url,
                  "ORDERCAST_LISTEN=127.0.0.1:0"};
    std::ranges::move(shell_command(words), std::back_inserter(all));
    return all;
  }

  Json json_from(const std::string& words, int exit_code = 0) const {
    const Finished finished = run_to_end(command(words + " --json 2>/dev/null"));
    EXPECT_EQ(finished.exit_code, exit_code) << words;
    return Json::parse(finished.output);
  }

  void expect_one_line(const std::string& words, int exit_code, const std::string& advice) const {
    const Finished finished = run_to_end(command(words));
    EXPECT_EQ(finished.exit_code, exit_code) << words;
    EXPECT_THAT(finished.output, HasSubstr(advice));
    EXPECT_EQ(std::ranges::count(finished.output, '\n'), 1) << finished.output;
  }

  // Holds a lock that the command needs until it has told how far it is.
  void expect_progress(Database& holder, const std::string& lock, const std::string& words,
                       const std::string& pattern) const {
    std::optional<Process> process;
    holder.transaction([&] {
      holder.run_script(lock);
      process.emplace(command(words + " >/dev/null"));
      process->await_output(R"((\d s  ))" + pattern);
    });
    EXPECT_EQ(process->wait(), 0) << process->output();
  }

  void save(const std::string& name, const std::string& text) const {
    std::ofstream(folder.path() / name) << text;
  }

  TemporaryFolder folder;
};

TEST_F(CommandLine, AMistakeGetsOneLineThatSaysWhatToDo) {
  const std::string busy = Url(service.address.url).authority;
  save("file", "");
  for (const auto& [words, advice] : std::vector<std::pair<std::string, std::string>>{
           {"sevre", "name one of these commands: serve, demo"},
           {"keys", "create, list, revoke; see `ordercast keys --help`"},
           {"serve --prot 80", "no flag --prot; see `ordercast serve --help`"},
           {"backup", "FILE is required"},
           {"stock import missing.csv", "cannot read missing.csv; check its path"},
           {"schemas check /dev/zero /dev/zero", "is over 524288 bytes"},
           {"backup missing/shop.backup", "choose a folder"},
           {"serve --listen 8420", "--listen takes HOST:PORT"},
           {"serve --listen " + busy, "choose another with --listen"},
           {"listen --address " + busy, "choose another with --address"},
           {"serve --log-level loud", "--log-level must be debug, info or warning"},
           {"serve --event-retention-days -1", "--event-retention-days must be from 0"},
           {"serve --event-retention-days all", "give a number"},
           {"serve --webhook-ca-file missing.pem", "--webhook-ca-file"},
           {"serve --database-url shop", "--database-url: the URL is not of the form"},
           {"serve --database-url '' --data-dir file/data", "choose another --data-dir"},
           {"serve --config missing.toml", "check its path"},
           {"actors --url " + busy, "--url must be"},
           {"actors --sort size", "sort must be one of"},
           {"actors --api-key guess", "`ordercast keys create`"}}) {
    expect_one_line(words, 2, advice);
  }
}

TEST_F(CommandLine, WhatIsOutOfReachGetsOneLineAndExitCodeThree) {
  for (const std::string words : {"serve", "audit", "backup shop.backup", "keys list"}) {
    expect_one_line(words + " --database-url host=" + folder.path().string(), 3,
                    "check --database-url, and that PostgreSQL is running");
  }
  service.end(SIGTERM);
  for (const char* words : {"actors", "stock export", "events tail", "tables rebuild sales"}) {
    expect_one_line(words, 3, "start `ordercast serve`, or check --url");
  }
  service.start_again();
}

TEST_F(CommandLine, AFlagBeatsAVariableThatASiblingCommandReadsToo) {
  save("stock.csv", "sku,on_hand\nmug,7\n");
  expect_one_line("stock import stock.csv --url nonsense", 2, "--url must be");
  expect_one_line("keys create --database-url nonsense", 2, "--database-url");
}

TEST_F(CommandLine, TheConfigFileIsRealToml) {
  save("saved.toml", "\xEF\xBB\xBFname = \"till #2, \\\"north\\\"\" # a remark\r\n");
  EXPECT_EQ(json_from("keys create --config saved.toml")["name"], "till #2, \"north\"");
  save("bare.toml", "\nname = hush\n");
  expect_one_line("keys create --config bare.toml", 2, "line 2 of the config file is not TOML");
  EXPECT_THAT(run_to_end(command("audit --config bare.toml")).output, Not(HasSubstr("hush")));
}

TEST_F(CommandLine, EveryLineOfTheSampleConfigurationCanBeTurnedOn) {
  const std::string sample = text_of_file(source_path("packaging/ordercast.toml"));
  save("all.toml", std::regex_replace(sample, std::regex(R"(\n# ([-a-z]+ = ))"), "\n$1"));
  // The first setting that names a file of the reader's own.
  expect_one_line("serve --config all.toml", 2, "check --webhook-ca-file");
}

TEST_F(CommandLine, ScriptsGetJson) {
  save("stock.csv", "sku,on_hand\nmug,7\n");
  EXPECT_EQ(json_from("stock import stock.csv")["new_skus"], 1);
  EXPECT_EQ(json_from("stock export")["available"], 7);

  const Json key = json_from("keys create --scope orders");
  EXPECT_EQ((ApiClient{{service.address.url, key["secret"]}}.get("/v1/stock").status), 200);
  EXPECT_EQ(json_from("keys revoke " + key["id"].get<std::string>())["id"], key["id"]);
  EXPECT_EQ(json_from("keys list")["data"][0]["state"], "revoked");

  const Json backup = json_from("backup shop.backup");
  EXPECT_EQ(backup["bytes"], file_size(folder.path() / "shop.backup"));
  EXPECT_EQ(json_from("restore shop.backup --database-url '" + empty_database() + "'"), backup);

  EXPECT_EQ(json_from("tables backfill stock_movements_by_sku")["feed"]["backfill"]["done"], true);
  const std::string definition = source_path("docs/examples/factory/telemetry_by_device_day.json");
  const Json plan = json_from("tables plan '" + definition + "' --keys 10 --rows-per-second 10");
  EXPECT_EQ(plan["declared"]["typical_partition"]["rows"], 86'400);
  EXPECT_EQ(json_from("schemas name order.canceled", 1)["warnings"][0]["rule"],
            "NAME_NEAR_DUPLICATE");
  EXPECT_EQ(json_from("schemas export contracts")["is_compatible"], true);

  EXPECT_EQ(json_from("audit")["breaches"], 0);
  database.run("UPDATE inventory_items SET version = 9");
  is_damaged = true;
  EXPECT_THAT(json_from("audit", 1)["checks"].dump(), HasSubstr("is at version 9"));
}

TEST_F(CommandLine, AnExportInJsonHasEveryPage) {
  std::string rows = "sku,on_hand\n";
  for (std::size_t sku = 0; sku <= limits::page_items; ++sku) rows += std::to_string(sku) + ",1\n";
  save("stock.csv", rows);
  json_from("stock import stock.csv");
  EXPECT_EQ(std::ranges::count(run_to_end(command("stock export --json")).output, '\n'),
            limits::page_items + 1);
  expect_one_line("stock export >/dev/full", 2, "cannot write the whole output");
}

TEST_F(CommandLine, LongWorkTellsItsProgress) {
  save("stock.csv", "sku,on_hand\nmug,7\n");
  expect_progress(database, "LOCK inventory_items IN SHARE MODE", "stock import stock.csv",
                  "applied 0 of 1 changes");
  expect_progress(database, "LOCK orders", "audit", R"(auditing, step \d+ of \d+)");
  expect_progress(database, "LOCK orders", "backup shop.backup", "wrote ");

  // An unfinished schema of the same name makes the restore wait.
  Database target(empty_database());
  expect_progress(target, "CREATE SCHEMA ordercast; ALTER SCHEMA ordercast RENAME TO aside",
                  "restore shop.backup --database-url '" + target.url() + "'", "read .* of ");
}

TEST_F(CommandLine, ARebuildIsFollowedToItsEnd) {
  stock("mug", 1);
  ASSERT_TRUE(readers_catch_up());
  // The feed cannot record a step while another session holds this lock.
  database.run_script(R"sql(
    CREATE FUNCTION wait_for_the_test() RETURNS trigger LANGUAGE plpgsql
      AS 'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NEW; END';
    CREATE TRIGGER slow BEFORE UPDATE ON outbox_readers FOR EACH ROW
      WHEN (NEW.position > OLD.position) EXECUTE FUNCTION wait_for_the_test();
  )sql");
  expect_progress(database, "SELECT pg_advisory_xact_lock(1)",
                  "tables rebuild stock_movements_by_sku", "replayed 0 of 1 events");
  EXPECT_EQ(service.read("/v1/tables/stock_movements_by_sku")["feed"]["lag"], 0);
}

using Stopping = WebhookTest;

TEST_F(Stopping, EndsWithExitCodeZeroAfterDeliveries) {
  subscribe();
  stock("mug", 1);
  ASSERT_TRUE(receiver.accepts(1));
  EXPECT_EQ(service.end(SIGTERM), 0);
  service.start_again();
}

TEST(FirstKey, StaysOutOfTheJournal) {
  // As systemd tells a service that its output is the journal.
  Process service(
      {"sh", "-c", R"sh(JOURNAL_STREAM=$(stat -Lc %d:%i /proc/$$/fd/1) exec "$0" serve)sh",
       binary_path()},
      {"ORDERCAST_LISTEN=127.0.0.1:0", "ORDERCAST_DATABASE_URL=" + empty_database()});
  service.await_output("(listening)");
  EXPECT_THAT(service.output(), testing::AllOf(HasSubstr("keys create"), Not(HasSubstr("oc_"))));
}

}  // namespace
}  // namespace ordercast::test
