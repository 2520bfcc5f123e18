#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "app/commands/commands.hpp"
#include "app/service/logging.hpp"
#include "app/service/read_setting.hpp"
#include "app/service/service.hpp"
#include "app/service/signals.hpp"
#include "persistence/access/api_keys.hpp"

namespace ordercast {
namespace {

void print_first_key(const Service& service) {
  Database database(service.database_url());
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

int serve(const ServiceSettings& settings) {
  read_setting("--log-level", [&] { set_log_level(settings.log_level); });
  hold_stop_signals();
  const Service service(settings);
  // Whoever brought a key needs no other, and would not want one in a log.
  if (settings.api_key.empty()) print_first_key(service);
  fmt::print("ordercast is listening on {}\n", service.url());
  wait_for_stop_signal();
  spdlog::info("finishing the requests in progress");
  return 0;
}

}  // namespace

void add_serve_command(Subcommand root) {
  const auto settings = std::make_shared<ServiceSettings>();
  Subcommand command = root.add_subcommand("serve", "Run the service");
  settings->storage.add_options_to(command);
  settings->cassandra.add_options_to(command);
  command.option("listen", settings->listen, "HOST:PORT to serve HTTP on")
      .option("tls-certificate-file", settings->tls.certificate, "Serve HTTPS with this PEM chain")
      .option("tls-key-file", settings->tls.key, "The certificate's PEM key")
      .option("event-retention-days", settings->event_retention_days,
              "Remove older events that nothing needs; 0 keeps all")
      .option("api-key", settings->api_key, "Accept this as an admin key; best set as a variable")
      .option("log-level", settings->log_level, "debug, info or warning")
      .option("stripe-secret-key", settings->stripe.secret_key,
              "Enable Stripe; best set as a variable")
      .option("stripe-webhook-secret", settings->stripe.webhook_secret,
              "Of the endpoint /v1/inbound/stripe")
      .option("stripe-url", settings->stripe.url, "Where Stripe's API is")
      .flag("sandbox-payments", settings->sandbox_payments,
            "Enable the provider that moves no money")
      .option("allow-webhook-networks", settings->allow_webhook_networks,
              "Private networks that webhooks may be sent to, as CIDR,...")
      .option("webhook-ca-file", settings->webhook_ca_file,
              "PEM certificates to trust beside the system's")
      .option("notification-templates", settings->notification_templates,
              "A folder with confirmed.txt, shipped.txt or refunded.txt")
      .run([settings] { return serve(*settings); });
}

}  // namespace ordercast
