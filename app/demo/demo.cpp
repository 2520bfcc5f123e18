#include <array>
#include <random>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "app/clients/printing_receiver.hpp"
#include "app/clients/service_client.hpp"
#include "app/commands/commands.hpp"
#include "app/service/service.hpp"
#include "app/service/signals.hpp"
#include "persistence/system/new_uuid.hpp"
#include "persistence/system/temporary_folder.hpp"

namespace ordercast {
namespace {

// Shoppers and a warehouse, using only the public API.
class Shoppers {
 public:
  Shoppers(HttpClient& client, ApiAddress service) : client_(client), service_(std::move(service)) {
    for (const char* sku : skus) restock(sku);
  }

  void next_visit() {
    const char* sku = skus.at(below(skus.size()));
    const std::string customer = fmt::format("customer-{}", 1 + below(20));
    const auto [status, order] =
        post("/v1/orders",
             {{"customer_id", customer},
              {"currency", "EUR"},
              {"hold_seconds", 5},
              {"contact", {{"email", customer + "@example.com"}}},
              {"lines", {{{"sku", sku}, {"quantity", 1 + below(3)}, {"unit_price", 1250}}}}});
    if (status != 201) return restock(sku);
    const std::string path = "/v1/orders/" + order.at("id").get<std::string>();
    // One in eight walks away, one is declined, one changes their mind; the rest get a parcel.
    const std::size_t fate = below(8);
    if (fate == 0) return;
    post(path + "/payments",
         {{"provider", "sandbox"}, {"payment_method", fate == 1 ? "declined" : "ok"}});
    if (fate == 1) return;
    if (fate == 2) return void(post(path + "/cancellations", {{"reason", "changed their mind"}}));
    post(path + "/shipments",
         {{"carrier", "Post"}, {"tracking_number", std::to_string(random_())}});
  }

 private:
  static constexpr std::array skus{"teapot", "mug", "kettle"};

  std::size_t below(std::size_t bound) { return random_() % bound; }

  void restock(const std::string& sku) {
    post("/v1/stock/" + sku + "/adjustments", {{"delta", 6}, {"reason", "received"}});
  }

  std::pair<int, nlohmann::json> post(const std::string& path, const nlohmann::json& body) {
    ClientRequest request = service_.request("POST", path, body.dump());
    request.headers.emplace_back("Idempotency-Key", format_uuid(new_uuid()));
    const ClientResponse response = client_.call(std::move(request));
    if (response.status != 402 && response.status != 409) require_success(service_, response);
    return {response.status, nlohmann::json::parse(response.body)};
  }

  HttpClient& client_;
  ApiAddress service_;
  std::minstd_rand random_{std::random_device()()};
};

int demo(const std::string& listen) {
  hold_stop_signals();
  const TemporaryFolder folder;
  PrintingReceiver receiver("127.0.0.1:0", false);
  const ServiceSettings settings{.storage = {.data_dir = folder.path()},
                                 .listen = listen,
                                 .api_key = "oc_" + to_hex(random_bytes(24)),
                                 .sandbox_payments = true,
                                 .allow_webhook_networks = {"127.0.0.1"}};
  const Service service(settings);
  const ApiAddress address{service.url(), settings.api_key};
  fmt::print(
      "A throw-away shop is listening on {0}\nLook around with:\n\n"
      "  curl {0}/v1/orders -H 'Authorization: Bearer {1}'\n\n"
      "Each line below is a signed webhook as its subscriber receives it. Ctrl-C ends it all.\n\n",
      address.url, address.api_key);
  HttpClient client;
  receiver.trust([&] {
    return call_service(client, address, "POST", "/v1/webhook-endpoints", {{"url", receiver.url()}})
        .at("secret");
  });
  Shoppers shoppers(client, address);
  while (!stop_signal_within(std::chrono::milliseconds(700))) shoppers.next_visit();
  return 0;
}

}  // namespace

void add_demo_command(Subcommand root) {
  const auto listen = std::make_shared<std::string>(ServiceSettings().listen);
  root.add_subcommand("demo", "Run a throw-away shop with shoppers and a subscriber")
      .option("listen", *listen, "HOST:PORT to serve HTTP on")
      .run([listen] { return demo(*listen); });
}

}  // namespace ordercast
