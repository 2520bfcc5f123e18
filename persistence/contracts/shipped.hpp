#pragma once

#include <map>
#include <string>
#include <vector>

#include "persistence/contracts/contract.hpp"

// The contracts that are compiled into the binary, from the JSON files beside this one.
namespace ordercast::schemas {

// The major versions of one event type, oldest first. The last is the form in which it is stored.
using Lineage = std::vector<Contract>;

// By event type.
const std::map<std::string, Lineage>& shipped_contracts();

// Data that was stored in an earlier major version, with the fields of the last one filled in.
std::string upgraded(const Lineage& lineage, int stored_major, std::string_view data);
// The same under the type's shipped lineage. Throws if that lacks the major version.
std::string upgraded(const std::string& type, int stored_major, std::string_view data);

// From the stored form to a contract, which is one of the lineage or was registered on top of it.
EventShape shape_for(const Lineage& lineage, const Contract& contract,
                     const std::optional<std::vector<std::string>>& declared = std::nullopt);

}  // namespace ordercast::schemas
