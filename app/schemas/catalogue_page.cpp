#include "app/schemas/catalogue_page.hpp"

#include <fmt/format.h>

#include "persistence/contracts/shipped.hpp"
#include "persistence/schemas/values.hpp"

namespace ordercast::schemas {
namespace {

std::string row_of(const Field& field) {
  const Json& schema = *field.schema;
  std::string kind = schema.value("format", schema.at("type").get<std::string>());
  if (schema.contains("enum")) {
    kind = fmt::format("`{}`", fmt::join(schema["enum"].get<std::vector<std::string>>(), "`, `"));
  }
  return fmt::format("| `{}` | {}{}{} | {} |\n", field.pointer, kind,
                     field.is_required ? "" : ", optional",
                     field.is_deprecated ? ", deprecated" : "", schema.value("description", ""));
}

}  // namespace

std::string file_name_of(const std::string& type, const Contract& contract) {
  return fmt::format("{}.v{}.json", type, contract.major);
}

std::string catalogue_page() {
  std::string page =
      "# Event catalogue\n\n"
      "The `data` of every event that ordercast sends. An optional field without a value is left "
      "out.\n`ordercast schemas export` writes this folder.\n";
  for (const auto& [type, lineage] : shipped_contracts()) {
    const Contract& contract = lineage.back();
    const Json& schema = contract.schema().json();
    page += fmt::format("\n## {}\n\n{} [Schema and example]({}).\n", type,
                        schema.value("description", ""), file_name_of(type, contract));
    if (!contract.fields().empty()) page += "\n| Field | Type | Is |\n| --- | --- | --- |\n";
    for (const Field& field : contract.fields()) {
      if (!field.is_item()) page += row_of(field);
    }
  }
  return page;
}

}  // namespace ordercast::schemas
