#include "persistence/audit/audit.hpp"

#include <fmt/core.h>

#include "app/commands/commands.hpp"
#include "app/service/storage.hpp"
#include "persistence/outbox/retention.hpp"

namespace ordercast {
namespace {

int print_audit(const StorageSettings& settings) {
  const Storage storage(settings, Storage::Purpose::inspect);
  Database database(storage.url());
  std::int64_t breaches = 0;
  for (const AuditFinding& finding : audit(database)) {
    breaches += finding.breaches;
    fmt::print("{:6}  {}\n", finding.breaches == 0 ? "ok" : "BREACH", finding.check);
    for (const std::string& example : finding.examples) fmt::print("          {}\n", example);
    if (const std::int64_t more = finding.breaches - std::ssize(finding.examples); more > 0) {
      fmt::print("          and {} more\n", more);
    }
  }
  if (const Horizon horizon = retention_horizon(database); horizon.time) {
    fmt::print(
        "Orders whose events up to {} were removed were checked by their states and the ledger.\n",
        format_time(*horizon.time));
  }
  fmt::print("{}\n",
             breaches == 0 ? "Every promise holds." : fmt::format("Breaches: {}", breaches));
  return breaches == 0 ? 0 : 1;
}

}  // namespace

void add_audit_command(Subcommand root) {
  const auto settings = std::make_shared<StorageSettings>();
  Subcommand command = root.add_subcommand(
      "audit", "Check the promises from the database alone; exit 1 on a breach");
  settings->add_options_to(command);
  command.run([settings] { return print_audit(*settings); });
}

}  // namespace ordercast
