#pragma once

#include <optional>

#include "domain/values/id.hpp"
#include "domain/values/time.hpp"

namespace ordercast {

// A version 7 UUID. They sort by time, which keeps the indexes that hold them compact.
Uuid new_uuid();

// When it was drawn, to the microsecond if new_uuid drew it. None for another version.
std::optional<Time> time_of_uuid(const Uuid& uuid);

// Sorts before every UUID drawn in that millisecond or later.
Uuid first_uuid_at(Time time);

}  // namespace ordercast
