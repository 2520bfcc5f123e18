#pragma once

#include "domain/values/id.hpp"

namespace ordercast {

// A version 7 UUID. They sort by time, which keeps the indexes that hold them compact.
Uuid new_uuid();

}  // namespace ordercast
