#include "persistence/contracts/shipped.hpp"

#include <algorithm>
#include <ranges>

#include "persistence/contracts/reshape.hpp"
#include "persistence/schemas/values.hpp"

namespace ordercast::schemas {
namespace {

const std::map<std::string_view, std::string_view> contract_files{
#include "contract_files.inc"
#include "persistence/forms/json_tree.hpp"
};

// A field may be the name of a shared field, or be `like` one and add to it. They are written out,
// so that every contract can be read on its own.
Json written_out(Json field, const Json& shared) {
  if (field.is_string()) field = {{"like", field}};
  if (field.contains("like")) {
    Json whole = shared.at(field["like"].get<std::string>());
    field.erase("like");
    whole.update(field);
    field = std::move(whole);
  }
  if (field.contains("items")) field["items"] = written_out(field["items"], shared);
  if (field.contains("properties")) {
    for (Json& member : field["properties"]) member = written_out(member, shared);
  }
  return field;
}

Contract contract_of(const Json& entry, const Json& shared) {
  const std::string type = entry.at("type");
  Json schema{{"$schema", "http://json-schema.org/draft-07/schema#"},
              {"$id", contract_uri(type, entry.at("major"))},
              {"title", type},
              {"description", entry.at("description")},
              {"type", "object"},
              {"properties", entry.at("properties")},
              {"required", Json::array()},
              {"examples", Json::array({entry.at("example")})}};
  const Json optional = entry.value("optional", Json::array());
  for (const auto& member : entry.at("properties").items()) {
    if (!std::ranges::contains(optional, Json(member.key()))) schema["required"] += member.key();
  }
  return {Schema(written_out(std::move(schema), shared).dump()), entry.at("major")};
}

}  // namespace

const std::map<std::string, Lineage>& shipped_contracts() {
  static const auto all = [] {
    const Json shared = parse_json(contract_files.at("shared_fields.json"));
    std::map<std::string, Lineage> lineages;
    for (const auto& [name, text] : contract_files) {
      if (!name.ends_with("_events.json")) continue;
      for (const Json& entry : parse_json(text)) {
        lineages[entry.at("type")].push_back(contract_of(entry, shared));
      }
    }
    return lineages;
  }();
  return all;
}

std::string upgraded(const Lineage& lineage, int stored_major, std::string_view data) {
  Json tree = parse_json(data);
  for (const Contract& contract : lineage) {
    if (contract.major >= stored_major) apply_moves(tree, contract.moves());
  }
  return tree.dump();
}

std::string upgraded(const std::string& type, int stored_major, std::string_view data) {
  const Lineage& lineage = shipped_contracts().at(type);
  if (!std::ranges::contains(lineage, stored_major, &Contract::major)) {
    throw std::runtime_error("no contract " + contract_uri(type, stored_major));
  }
  return upgraded(lineage, stored_major, data);
}

EventShape shape_for(const Lineage& lineage, const Contract& contract,
                     const std::optional<std::vector<std::string>>& declared) {
  EventShape shape{.major = contract.major, .fields = contract.fields_for(declared)};
  // Undoing the lineage's moves brings back the fields that its earlier versions had.
  for (const Contract& shipped : std::views::reverse(lineage)) {
    for (const FieldMove& move : shipped.moves()) shape.moves.push_back({move.to, move.from});
  }
  for (const FieldMove& move : contract.moves()) {
    if (!lineage.back().find(move.to)) shape.moves.push_back(move);
  }
  return shape;
}

}  // namespace ordercast::schemas
