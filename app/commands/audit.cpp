#include "persistence/audit/audit.hpp"

#include <nlohmann/json.hpp>

#include "app/cli/output.hpp"
#include "app/cli/progress.hpp"
#include "app/commands.hpp"
#include "app/service/storage.hpp"
#include "persistence/outbox/retention.hpp"

namespace ordercast {
namespace {

struct AuditSettings {
  StorageSettings storage;
  bool prints_json = false;
};

struct AuditReport {
  std::vector<AuditFinding> findings;
  std::int64_t breaches = 0;
  std::optional<Time> events_removed_until;
};

AuditReport make_audit_report(Database& database) {
  ProgressLines progress;
  AuditReport report{audit(database, [&](std::size_t step, std::size_t steps) {
    progress.note(fmt::format("auditing, step {} of {}", step, steps));
  })};
  for (const AuditFinding& finding : report.findings) report.breaches += finding.breaches;
  report.events_removed_until = retention_horizon(database).time;
  return report;
}

void print_audit(const AuditReport& report) {
  for (const AuditFinding& finding : report.findings) {
    fmt::print("{:6}  {}\n", finding.breaches == 0 ? "ok" : "BREACH", finding.check);
    for (const std::string& example : finding.examples) fmt::print("          {}\n", example);
    if (const std::int64_t more = finding.breaches - std::ssize(finding.examples); more > 0) {
      fmt::print("          and {} more\n", more);
    }
  }
  if (report.events_removed_until) {
    fmt::print(
        "Orders whose events up to {} were removed were checked by their states and the ledger.\n",
        format_time(*report.events_removed_until));
  }
  fmt::print("{}\n", report.breaches == 0 ? "Every promise holds."
                                          : fmt::format("Breaches: {}", report.breaches));
}

nlohmann::json audit_view(const AuditReport& report) {
  nlohmann::json view{{"breaches", report.breaches}, {"events_removed_until", nullptr}};
  if (report.events_removed_until) {
    view["events_removed_until"] = format_time(*report.events_removed_until);
  }
  for (const AuditFinding& finding : report.findings) {
    view["checks"].push_back(
        {{"check", finding.check}, {"breaches", finding.breaches}, {"examples", finding.examples}});
  }
  return view;
}

ExitCode run_audit(const AuditSettings& settings) {
  const Storage storage(settings.storage, Storage::Purpose::inspect);
  Database database(storage.url());
  const AuditReport report = make_audit_report(database);
  settings.prints_json ? print_json(audit_view(report)) : print_audit(report);
  return outcome_of_check(report.breaches == 0);
}

}  // namespace

void add_audit_command(Subcommand root) {
  const auto settings = std::make_shared<AuditSettings>();
  Subcommand command =
      root.add_subcommand("audit", "Check the promises from the database alone; exit 1 on a breach",
                          {"audit", "audit --database-url postgresql:///shop --json"});
  settings->storage.add_options_to(command);
  command.json_flag(settings->prints_json).run([settings] { return run_audit(*settings); });
}

}  // namespace ordercast
