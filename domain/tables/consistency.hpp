#pragma once

#include <array>

#include "domain/tables/named.hpp"

namespace ordercast::tables {

// How many replicas must answer. PostgreSQL has one copy, which satisfies every level.
enum class Consistency { one, local_one, quorum, local_quorum, all };

template <>
inline constexpr std::array names_of<Consistency>{"ONE", "LOCAL_ONE", "QUORUM", "LOCAL_QUORUM",
                                                  "ALL"};

}  // namespace ordercast::tables
