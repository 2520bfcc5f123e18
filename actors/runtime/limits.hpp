#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

// Every bound on inspection. docs/monitoring.md states those that users can meet.
namespace ordercast::limits {

using namespace std::chrono_literals;

// One actor.
constexpr std::size_t actor_kinds = 64;
constexpr std::size_t recent_messages = 16;
constexpr std::size_t traced_messages = 1'000;
constexpr std::size_t trace_detail_bytes = 16 * 1024;
constexpr std::size_t error_bytes = 2'000;
constexpr std::chrono::seconds rate_window = 5s;

// Debugging.
constexpr std::size_t held_messages = 100;
constexpr std::size_t watched_actors = 16;
constexpr std::chrono::seconds default_watch = 60s;
constexpr std::chrono::seconds longest_watch = 300s;

// The whole service.
constexpr std::chrono::seconds sample_interval = 1s;
constexpr std::size_t live_samples = 300;
constexpr std::chrono::seconds history_interval = 10s;
constexpr std::size_t recorded_actors_per_kind = 20;
constexpr std::size_t unrecorded_commits = 50'000;

}  // namespace ordercast::limits
