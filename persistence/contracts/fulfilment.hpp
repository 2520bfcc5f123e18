#pragma once

#include "persistence/compatibility/compatibility.hpp"
#include "persistence/contracts/contract.hpp"

namespace ordercast::schemas {

// Whether every event that fits `stored` fits `proposed` once it is converted. Throws InvalidSchema
// for an `x-moved-from` that cannot be carried out.
Verdict check_fulfilment(const Contract& stored, const Contract& proposed);

// Whether a build's contract keeps what an earlier build promised under the same major version:
// old readers must read its events, it must read the stored ones, and it drops no field.
Verdict check_successor(const NamedSchema& promised, const Contract& built);

}  // namespace ordercast::schemas
