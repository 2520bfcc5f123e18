#pragma once

#include "domain/limits.hpp"

// What bounds the server's memory and patience. docs/operations.md lists these.
namespace ordercast::limits {

// A body up to this size is bounded by the number of connections; larger ones share a budget.
constexpr std::size_t small_body_bytes = 16 * 1024;
constexpr std::size_t held_request_bytes = 64 * 1024 * 1024;
// Apart from the others, so that strangers cannot use up the room of callers who have a key.
constexpr std::size_t held_keyless_request_bytes = 32 * 1024 * 1024;
constexpr std::size_t unsent_response_bytes = 128 * 1024 * 1024;

constexpr std::chrono::seconds header_time = 10s;
// A large body gets this much time on top of request_time.
constexpr std::size_t slowest_bytes_per_second = 256 * 1024;

// Connections whose commands are taken in one pass of the event loop.
constexpr std::size_t backlog = requests_in_flight;
constexpr std::size_t overloaded_backlog = 512;
constexpr std::chrono::seconds overload_memory = 2s;

constexpr int refusals_per_second = 4'000;
constexpr std::chrono::seconds shortest_retry_after = 1s;
constexpr std::chrono::seconds longest_refusal_pause = 5s;

}  // namespace ordercast::limits
