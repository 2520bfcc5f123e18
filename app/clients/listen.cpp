#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "app/clients/printing_receiver.hpp"
#include "app/clients/service_client.hpp"
#include "app/commands/commands.hpp"
#include "app/service/read_setting.hpp"
#include "app/service/signals.hpp"
#include "web/webhooks/signature.hpp"

namespace ordercast {
namespace {

struct ListenSettings {
  ApiAddress service;
  std::string address = "127.0.0.1:8421";
  std::string secret;
  std::vector<std::string> types{"*"};
  bool prints_json = false;
};

int listen(const ListenSettings& settings) {
  hold_stop_signals();
  PrintingReceiver receiver(settings.address, settings.prints_json);
  HttpClient client;
  std::string endpoint_path;
  receiver.trust([&] {
    if (!settings.secret.empty()) {
      read_setting("--secret", [&] { require_webhook_secret(settings.secret); });
      return settings.secret;
    }
    const nlohmann::json endpoint =
        call_service(client, settings.service, "POST", "/v1/webhook-endpoints",
                     {{"url", receiver.url()},
                      {"event_types", settings.types},
                      {"description", "ordercast listen"}});
    endpoint_path = "/v1/webhook-endpoints/" + endpoint.at("id").get<std::string>();
    return endpoint.at("secret").get<std::string>();
  });
  fmt::print(stderr, "Receiving webhooks on {}\n", receiver.url());
  wait_for_stop_signal();
  if (!endpoint_path.empty())
    call_service(client, settings.service, "DELETE", endpoint_path, nullptr);
  return 0;
}

}  // namespace

void add_listen_command(Subcommand root) {
  const auto settings = std::make_shared<ListenSettings>();
  Subcommand command =
      root.add_subcommand("listen", "Receive webhooks here, verify them and print them");
  add_service_options(command, settings->service);
  command.option("address", settings->address, "HOST:PORT to receive on")
      .option("secret", settings->secret,
              "An existing endpoint's secret; without it, an endpoint is registered until you stop")
      .option("type", settings->types, "The event types to register for")
      .flag("json", settings->prints_json, "Print each event whole")
      .run([settings] { return listen(*settings); });
}

}  // namespace ordercast
