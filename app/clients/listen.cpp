#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "app/clients/printing_receiver.hpp"
#include "app/clients/service_client.hpp"
#include "app/commands.hpp"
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

PrintingReceiver open_receiver(const ListenSettings& settings) {
  try {
    return {settings.address, settings.prints_json};
  } catch (const std::runtime_error& error) {
    // The server's advice names the flag that `serve` has for this.
    throw std::runtime_error(
        boost::replace_all_copy(std::string(error.what()), "--listen", "--address"));
  }
}

ExitCode listen(const ListenSettings& settings) {
  hold_stop_signals();
  PrintingReceiver receiver = open_receiver(settings);
  ServiceClient client(settings.service);
  std::string endpoint_path;
  receiver.trust([&] {
    if (!settings.secret.empty()) {
      read_setting("--secret", [&] { require_webhook_secret(settings.secret); });
      return settings.secret;
    }
    const nlohmann::json endpoint = client.call("POST", "/v1/webhook-endpoints",
                                                {{"url", receiver.url()},
                                                 {"event_types", settings.types},
                                                 {"description", "ordercast listen"}});
    endpoint_path = "/v1/webhook-endpoints/" + endpoint.at("id").get<std::string>();
    return endpoint.at("secret").get<std::string>();
  });
  fmt::print(stderr, "Receiving webhooks on {}\n", receiver.url());
  wait_for_stop_signal();
  if (!endpoint_path.empty()) client.call("DELETE", endpoint_path, nullptr);
  return ExitCode::done;
}

}  // namespace

void add_listen_command(Subcommand root) {
  const auto settings = std::make_shared<ListenSettings>();
  Subcommand command =
      root.add_subcommand("listen", "Receive webhooks here, verify them and print them",
                          {"listen --type 'order.*'", "listen --address 127.0.0.1:9000 --json"});
  add_service_options(command, settings->service);
  command.option("address HOST:PORT", settings->address, "Where to receive")
      .option("secret SECRET", settings->secret,
              "Of an existing endpoint; else one is registered until you stop")
      .option("type PATTERN,...", settings->types, "The event types to register for")
      .flag("json", settings->prints_json, "Print each event whole, as a line of JSON")
      .run([settings] { return listen(*settings); });
}

}  // namespace ordercast
