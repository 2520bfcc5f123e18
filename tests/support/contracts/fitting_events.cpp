#include "tests/support/contracts/fitting_events.hpp"

#include <nlohmann/json.hpp>

#include "persistence/contracts/reshape.hpp"
#include "persistence/contracts/shipped.hpp"
#include "persistence/forms/event_catalogue.hpp"
#include "persistence/outbox/outbox.hpp"
#include "persistence/outbox/retention.hpp"

namespace ordercast::test {

std::string breach_of_contract(const std::string& type, std::string_view data) {
  const schemas::Contract& contract = schemas::shipped_contracts().at(type).back();
  const auto tree = nlohmann::json::parse(data);
  if (const auto violation = contract.schema().violation_in(tree)) {
    return type + ": " + violation->pointer + ' ' + violation->detail;
  }
  const std::string declared =
      schemas::reshaped(data, {.fields = contract.fields_for(std::nullopt)});
  return declared == tree.dump() ? "" : type + " has an undeclared field: " + tree.dump();
}

std::string breach_of_contract_in(Database& database) {
  constexpr std::size_t most_events = 2'000;
  for (const SharedEvent& event :
       events_of_types(database, published_types_matching({"*"}),
                       retention_horizon(database).position, outbox_head(database), most_events)) {
    std::string breach = breach_of_contract(std::string(event->type), event->payload);
    if (!breach.empty()) return breach;
  }
  return "";
}

}  // namespace ordercast::test
