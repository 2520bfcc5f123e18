#include <cstdlib>

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/commands.hpp"
#include "app/service/logging.hpp"
#include "app/service/read_setting.hpp"
#include "app/service/service.hpp"
#include "app/service/signals.hpp"
#include "persistence/access/api_keys.hpp"
#include "persistence/system/log.hpp"
#include "web/client/http_client.hpp"

namespace ordercast {
namespace {

// The variable alone proves nothing, as a desktop's terminals inherit it.
bool prints_to_the_journal() {
  const char* journal = secure_getenv("JOURNAL_STREAM");
  struct stat output{};
  return journal != nullptr && fstat(STDOUT_FILENO, &output) == 0 &&
         fmt::format("{}:{}", output.st_dev, output.st_ino) == journal;
}

void print_first_key(const Service& service) {
  Database database(service.database_url());
  if (prints_to_the_journal()) {
    if (!list_api_keys(database).empty()) return;
    return fmt::print("There is no API key yet. Make one with `ordercast keys create`.\n");
  }
  const auto key = create_first_api_key(database);
  if (!key) return;
  fmt::print(
      "\nYour admin key, which is shown only this once:\n\n  {0}\n\n"
      "The console, signed in with it:\n\n  {1}/console#key={0}\n\n"
      "Put ten units in stock:\n\n"
      "  curl {1}/v1/stock/S1/adjustments -H 'Authorization: Bearer {0}' -d '{{\"delta\": "
      "10}}'\n\n",
      key->secret, service.url());
}

// The service would find this out only after it had become the writer.
void require_webhook_authorities(const std::string& file) {
  if (file.empty()) return;
  try {
    const HttpClient trial(AddressRule::allowing_everything(), file);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format("{}; check --webhook-ca-file", error.what()));
  }
}

ExitCode serve(const ServiceSettings& settings) {
  read_setting("--log-level", [&] { set_log_level(settings.log_level); });
  require_webhook_authorities(settings.webhook_ca_file);
  hold_stop_signals();
  const Service service(settings);
  // Whoever brought a key needs no other, and would not want one in a log.
  if (settings.api_key.empty()) print_first_key(service);
  fmt::print("ordercast is listening on {}\n", service.url());
  wait_for_stop_signal();
  spdlog::info("finishing the requests in progress");
  return ExitCode::done;
}

}  // namespace

void add_serve_command(Subcommand root) {
  const auto settings = std::make_shared<ServiceSettings>();
  Subcommand command =
      root.add_subcommand("serve", "Run the service",
                          {"serve --sandbox-payments", "serve --database-url postgresql:///shop",
                           "serve --config /etc/ordercast/ordercast.toml"});
  settings->storage.add_options_to(command);
  command.option("listen HOST:PORT", settings->listen, "Where to serve")
      .option("tls-certificate-file FILE", settings->tls.certificate,
              "Serve HTTPS with this PEM chain")
      .option("tls-key-file FILE", settings->tls.key, "The certificate's PEM key")
      .option("event-retention-days DAYS", settings->event_retention_days,
              "Remove older events that nothing needs; 0 keeps all")
      .option("api-key KEY", settings->api_key,
              "Accept this as an admin key; best set as a variable")
      .option("log-level LEVEL", settings->log_level, "debug, info or warning")
      .option("stripe-secret-key KEY", settings->stripe.secret_key,
              "Enable Stripe; best set as a variable")
      .option("stripe-webhook-secret SECRET", settings->stripe.webhook_secret,
              "Of the endpoint /v1/inbound/stripe")
      .option("stripe-url URL", settings->stripe.url, "Where Stripe's API is")
      .flag("sandbox-payments", settings->sandbox_payments,
            "Enable the provider that moves no money")
      .option("allow-webhook-networks CIDR,...", settings->allow_webhook_networks,
              "Private networks that webhooks may be sent to")
      .option("webhook-ca-file FILE", settings->webhook_ca_file,
              "PEM certificates to trust beside the system's")
      .option("notification-templates DIR", settings->notification_templates,
              "A folder with confirmed.txt, shipped.txt or refunded.txt")
      .run([settings] { return serve(*settings); });
  settings->cassandra.add_options_to(command);
}

}  // namespace ordercast
