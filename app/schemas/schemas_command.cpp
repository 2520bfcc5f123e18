#include <filesystem>
#include <fstream>

#include "app/cli/input_file.hpp"
#include "app/cli/output.hpp"
#include "app/commands.hpp"
#include "app/schemas/catalogue_page.hpp"
#include "app/service/read_setting.hpp"
#include "domain/inbound/facts.hpp"
#include "persistence/contracts/fulfilment.hpp"
#include "persistence/contracts/shipped.hpp"
#include "persistence/contracts/type_names.hpp"
#include "persistence/schemas/limits.hpp"
#include "web/registry/registry_call.hpp"

namespace ordercast::schemas {
namespace {

struct SchemaOptions {
  std::string old_file;
  std::string new_file;
  std::string level = name_of(Level::backward);
  std::string policy = name_of(Policy::lenient);
  bool prints_json = false;
  std::string type;
  std::string folder;
};

NamedSchema schema_in_file(const std::string& path) {
  try {
    return {path, Schema(read_input_file(path, limits::schema_bytes))};
  } catch (const InvalidSchema& refusal) {
    throw std::runtime_error(fmt::format("{}: {}", path, refusal.what()));
  }
}

void print_verdict(const Verdict& verdict, bool as_json) {
  if (as_json) return print_json(verdict_view(verdict));
  for (const Finding& finding : verdict.refusals) fmt::print("{}\n", finding.message);
  for (const Finding& finding : verdict.warnings) fmt::print("warning: {}\n", finding.message);
}

ExitCode check_files(const SchemaOptions& given) {
  const Level level = read_setting("--level", [&] { return level_named(given.level); });
  const Policy policy = read_setting("--policy", [&] { return policy_named(given.policy); });
  const NamedSchema earlier = schema_in_file(given.old_file);
  const Verdict verdict = check_change(earlier, schema_in_file(given.new_file), level, policy);
  if (!given.prints_json) {
    fmt::print("{} ({}, {})\n", verdict.is_compatible() ? "compatible" : "incompatible",
               name_of(level), name_of(policy));
  }
  print_verdict(verdict, given.prints_json);
  return outcome_of_check(verdict.is_compatible());
}

ExitCode check_name(const SchemaOptions& given) {
  const std::string& type = given.type;
  read_setting("the type", [&] { return Label(type); });
  std::vector<std::string> existing(inbound_types.begin(), inbound_types.end());
  for (const auto& [shipped, lineage] : shipped_contracts()) existing.push_back(shipped);
  const Verdict verdict = check_type_name(type, existing);
  print_verdict(verdict, given.prints_json);
  return outcome_of_check(verdict.refusals.empty() && verdict.warnings.empty());
}

// The files that are there already count as promises made.
ExitCode export_contracts(const SchemaOptions& given) {
  const std::filesystem::path folder = given.folder;
  std::map<std::filesystem::path, std::string> files{{folder / "README.md", catalogue_page()}};
  Verdict verdict;
  for (const auto& [type, lineage] : shipped_contracts()) {
    for (const Contract& contract : lineage) {
      const std::filesystem::path path = folder / file_name_of(type, contract);
      files[path] = contract.schema().json().dump(2) + '\n';
      if (exists(path)) verdict.add(check_successor(schema_in_file(path), contract));
    }
  }
  create_directories(folder);
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const std::filesystem::path& path = entry.path();
    const bool is_contract =
        path.extension() == ".json" && path.stem().extension().string().starts_with(".v");
    if (!is_contract || files.contains(path)) continue;
    verdict.refusals.push_back({.message = "CONTRACT_REMOVED: this build lacks " + path.string()});
  }
  print_verdict(verdict, given.prints_json);
  if (!verdict.is_compatible()) return ExitCode::check_failed;
  for (const auto& [path, text] : files) {
    if (!(std::ofstream(path) << text << std::flush)) {
      throw std::runtime_error("cannot write " + path.string());
    }
  }
  return ExitCode::done;
}

}  // namespace
}  // namespace ordercast::schemas

namespace ordercast {

void add_schemas_commands(Subcommand root) {
  const auto given = std::make_shared<schemas::SchemaOptions>();
  const std::string checking = "schemas check old.json new.json";
  const std::string naming = "schemas name parcel.collected";
  Subcommand group =
      root.add_subcommand("schemas", "Check JSON Schemas; needs no service", {checking, naming});
  group
      .add_subcommand("check", "Exit with 1 if NEW may not follow OLD, and say why",
                      {checking, checking + " --level FULL --json"})
      .argument("OLD", given->old_file, "The schema that is in use")
      .argument("NEW", given->new_file, "The schema that is to follow it")
      .option("level LEVEL", given->level, "BACKWARD (NEW reads OLD's data), FORWARD, FULL or NONE")
      .option("policy POLICY", given->policy, "LENIENT, or STRICT as at Confluent")
      .json_flag(given->prints_json)
      .run([given] { return schemas::check_files(*given); });
  group
      .add_subcommand("name", "Exit with 1 if TYPE is a poor name for an event, and say why",
                      {naming})
      .argument("TYPE", given->type, "The event type")
      .json_flag(given->prints_json)
      .run([given] { return schemas::check_name(*given); });
  group
      .add_subcommand("export", "Write the shipped contracts, unless they break those in FOLDER",
                      {"schemas export contracts"})
      .argument("FOLDER", given->folder, "Gets one schema a file, and a catalogue")
      .json_flag(given->prints_json)
      .run([given] { return schemas::export_contracts(*given); });
}

}  // namespace ordercast
