#include <fmt/core.h>

#include "app/commands.hpp"
#include "app/demo/partners.hpp"
#include "app/demo/sensors.hpp"
#include "app/demo/shoppers.hpp"
#include "app/service/service.hpp"
#include "app/service/signals.hpp"
#include "persistence/system/crypto.hpp"
#include "persistence/system/temporary_folder.hpp"

namespace ordercast {
namespace {

ExitCode run_demo(const std::string& listen) {
  hold_stop_signals();
  const TemporaryFolder folder;
  const ServiceSettings settings{.storage = {.data_dir = folder.path()},
                                 .listen = listen,
                                 .api_key = "oc_" + to_hex(random_bytes(16)),
                                 .sandbox_payments = true,
                                 .allow_webhook_networks = {"127.0.0.1"}};
  const Service service(settings);
  fmt::print(
      "A throw-away shop is listening on {0}\nOpen its console:\n\n  {0}/console#key={1}\n\n"
      "What happens is told below, with where to look. Ctrl-C ends it all.\n\n",
      service.url(), settings.api_key);
  demo::Tour tour({service.url(), settings.api_key});
  demo::Partners partners(tour);
  demo::Sensors sensors(tour);
  demo::Shoppers shoppers(tour);
  for (demo::Moment now{}; !stop_signal_within(demo::tick); now += demo::tick) {
    shoppers.act(now);
    partners.act(now);
    sensors.act(now);
  }
  return ExitCode::done;
}

}  // namespace

void add_demo_command(Subcommand root) {
  const auto listen = std::make_shared<std::string>(ServiceSettings().listen);
  root.add_subcommand("demo", "Run a throw-away shop, as a tour of the console",
                      {"demo", "demo --listen 127.0.0.1:9000"})
      .option("listen HOST:PORT", *listen, "Where to serve")
      .run([listen] { return run_demo(*listen); });
}

}  // namespace ordercast
