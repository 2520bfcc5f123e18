#include <fstream>

#include "tests/support/service/receiver.hpp"

namespace ordercast::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Notifier : public WebhookTest {
 protected:
  std::vector<std::string> texts(const ApiClient& client) const {
    std::vector<std::string> found;
    for (const Json& event : client.read_all("/v1/events?type=notification.requested")) {
      found.push_back(event["data"].value("text", ""));
    }
    return found;
  }

  const Json contact{{"name", "Private\nPerson"}, {"phone", "private-number"}};
};

TEST_F(Notifier, WordsAMessageForEachTurnThatTheCustomerCaresAbout) {
  stock("mug", 3);
  subscribe();
  const std::string shipped = confirmed({{"mug", 1}}, {{"contact", contact}, {"reference", "A-1"}});
  pay(shipped);
  ship(shipped, {{"carrier", "DHL"}, {"tracking_number", "T{1}"}});
  const std::string refunded =
      confirmed({{"mug", 1}}, {{"contact", contact}, {"reference", "A-2"}, {"currency", "JPY"}});
  pay(refunded);
  cancel(refunded);
  confirmed({{"mug", 1}});
  ASSERT_TRUE(eventually([&] { return texts(service).size() == 4; }));
  EXPECT_THAT(texts(service), ElementsAre("Thank you for your order A-1 of 10.00 USD.",
                                          "Your order A-1 is on its way. DHL T{1}",
                                          "Thank you for your order A-2 of 1000 JPY.",
                                          "We have refunded 1000 JPY for your order A-2."));

  ASSERT_TRUE(readers_catch_up());
  for (const Json& event : receiver.accepted()) {
    const bool is_notification = event["type"] == "notification.requested";
    EXPECT_EQ(event.dump().contains("private-number"), is_notification) << event;
  }
  EXPECT_EQ(count_of("SELECT count(*) FROM outbox WHERE payload LIKE '%rivate%'"), 0);
  const std::string read_key =
      Process(ordercast_command({"keys", "create", "--database-url", database_url}))
          .await_output(R"((oc_\w+)\n)");
  const ApiClient reader{{service.address.url, read_key}};
  EXPECT_THAT(reader.read("/v1/events").dump(), Not(HasSubstr("rivate")));
}

TEST_F(Notifier, AGatewayThatQuotesTheContactLeavesNoTraceInTheAttemptLog) {
  receiver.behave([](const Received&) { return HttpResponse{200, "sent to private-number"}; });
  subscribe({{"event_types", {"notification.*"}}});
  stock("mug", 1);
  confirmed({{"mug", 1}}, {{"contact", contact}});
  ASSERT_TRUE(eventually([&] { return !service.read_all(path + "/attempts").empty(); }));
  EXPECT_THAT(service.read(path + "/attempts").dump(), Not(HasSubstr("rivate")));
}

TEST_F(Notifier, SendsOnceEvenIfItReadsAnEventTwice) {
  stock("mug", 1);
  confirmed({{"mug", 1}}, {{"contact", contact}});
  ASSERT_TRUE(eventually([&] { return texts(service).size() == 1; }));
  ASSERT_TRUE(readers_catch_up());
  database.run("UPDATE outbox_readers SET position = 0 WHERE name = 'notifier'");
  service.restart(SIGKILL);
  ASSERT_TRUE(readers_catch_up());
  std::vector<Json> events =
      service.read_all("/v1/events?type=order.confirmed,notification.requested");
  ASSERT_EQ(events.size(), 2);
  EXPECT_EQ(events[1]["causationid"], events[0]["id"]);
}

TEST_F(Notifier, TakesTemplatesAsEditorsSaveThemAndRefusesBrokenOnes) {
  const TemporaryFolder folder;
  const Arguments arguments{"--database-url", empty_database(), "--notification-templates",
                            folder.path()};
  std::ofstream(folder.path() / "Confirmed.TXT")
      << "\xEF\xBB\xBF"
         "Danke, {name}\r\n\r\nÜber {amount}\r\nGruß\r\n";
  const RunningService german(arguments);
  german.post("/v1/stock/mug/adjustments", {{"delta", 1}});
  german.post("/v1/orders", order_of({{"mug", 1}}, {{"contact", contact}}), idempotency_key());
  ASSERT_TRUE(eventually([&] { return !texts(german).empty(); }));
  Json message = german.read("/v1/events?type=notification.requested")["data"][0]["data"];
  EXPECT_EQ(message["subject"], "Danke, Private Person");
  EXPECT_EQ(message["text"], "Über 10.00 USD\nGruß");

  std::ofstream(folder.path() / "shipped.txt") << "Sent\n{trackingnumber}";
  EXPECT_THAT([&] { RunningService{arguments}; },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("shipped.txt may use only")));
}

}  // namespace
}  // namespace ordercast::test
