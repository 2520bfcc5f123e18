#include "persistence/forms/stored_forms.hpp"
#include "persistence/outbox/outbox.hpp"
#include "persistence/system/clock.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/service/memory.hpp"
#include "tests/support/service/receiver.hpp"
#include "web/webhooks/signature.hpp"

namespace ordercast::test {
namespace {

// A later release may add members to an answer, and may change nothing else.
void expect_the_recorded_answers(const ApiClient& shop, const Json& notes) {
  for (const Json& request : notes["requests"]) {
    const Response now = shop.send(request["method"], request["path"], request["body"],
                                   idempotency_key(request["key"]));
    for (const Json& change : Json::diff(request["answer"], now.body)) {
      const Json::json_pointer place(change["path"]);
      EXPECT_TRUE(change["op"] == "add" && request["answer"][place.parent_pointer()].is_object())
          << request["path"] << ": " << change;
    }
  }
}

void expect_its_work_to_go_on(const ApiClient& shop, const Json& notes) {
  const auto path_of = [&](const char* order) {
    return "/v1/orders/" + notes[order].get<std::string>();
  };
  EXPECT_TRUE(
      eventually([&] { return shop.read(path_of("unpaid_order"))["status"] == "expired"; }));
  EXPECT_EQ(shop.post(path_of("paid_order") + "/shipments").status, 201);

  const Json& event = notes["inbound_event"];
  const NamedValues signature = signature_headers({notes["inbound_secret"].get<std::string>()}, "2",
                                                  system_time(), event.dump());
  EXPECT_EQ(shop.post("/v1/inbound/bank", event, signature).body["data"][0]["status"], "duplicate");

  const Receiver receiver;
  const std::string endpoint = notes["endpoint"];
  shop.send("PATCH", endpoint, {{"url", receiver.url()}, {"status", "active"}});
  shop.post(endpoint + "/replays", {{"dead_letters", true}});
  ASSERT_TRUE(receiver.accepts(2));
  const HttpRequest delivery = receiver.requests()[0].request;
  EXPECT_EQ(
      signature_fault(notes["endpoint_secret"], delivery.headers, delivery.body, system_time()),
      std::nullopt);
}

void open_fixture(const std::filesystem::path& folder) {
  const std::string url = empty_database();
  const Finished restored =
      run_to_end(ordercast_command({"restore", folder / "shop.backup", "--database-url", url}));
  ASSERT_EQ(restored.exit_code, 0) << restored.output;
  const Json notes = Json::parse(text_of_file(folder / "notes.json"));
  RunningService shop({"--database-url", url, "--allow-webhook-networks", "127.0.0.0/8"});
  shop.address.api_key = notes["api_key"];

  expect_the_recorded_answers(shop, notes);
  expect_its_work_to_go_on(shop, notes);
  Database database(url);
  for (const SharedEvent& event : events_after(database, 0, outbox_head(database))) {
    EXPECT_NO_THROW(decode_event(event->type, event->schema_version, event->payload))
        << event->type;
  }
  const Finished audit = run_to_end(ordercast_command({"audit", "--database-url", url}));
  EXPECT_EQ(audit.exit_code, 0) << audit.output;
}

TEST(StoredFixtures, EveryFormatOpensWhole) {
  int opened = 0;
  for (const auto& entry : std::filesystem::directory_iterator(source_path("tests/fixtures"))) {
    SCOPED_TRACE(entry.path());
    open_fixture(entry.path());
    ++opened;
  }
  EXPECT_GT(opened, 0);
}

}  // namespace
}  // namespace ordercast::test
