#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

// Every bound that the service enforces. docs/operations.md lists those that users can meet.
namespace ordercast::limits {

using namespace std::chrono_literals;

// Values. Money stops where JSON numbers stop being exact.
constexpr std::int64_t money_minor_units = (std::int64_t{1} << 53) - 1;
constexpr std::int64_t quantity_units = 1'000'000'000'000;
constexpr std::size_t name_bytes = 255;
constexpr std::size_t note_bytes = 2'000;
constexpr std::size_t document_bytes = 16 * 1024;

// Orders and stock.
constexpr std::size_t lines_per_order = 500;
constexpr std::int64_t units_per_line = 1'000'000'000;
constexpr std::size_t locations_per_sku = 100;
constexpr std::chrono::seconds default_hold = 15min;
constexpr std::chrono::seconds longest_hold = 90 * 24h;
constexpr std::chrono::seconds hold_after_void = 24h;
constexpr std::size_t stock_file_bytes = 32 * 1024 * 1024;
constexpr std::size_t stock_file_rows = 250'000;
constexpr std::size_t stock_imports_at_once = 4;
constexpr std::size_t counts_in_flight = 512;
constexpr std::size_t exported_rows = 1'000'000;

// Payments.
constexpr std::chrono::seconds first_provider_retry = 1s;
constexpr std::chrono::seconds longest_provider_retry = 5min;
constexpr std::chrono::seconds provider_patience = 3s;
constexpr std::size_t provider_calls_in_flight = 1'000;
constexpr std::chrono::seconds shortest_provider_poll = 10s;
constexpr std::chrono::seconds longest_provider_poll = 1h;
constexpr std::chrono::seconds default_authorization_life = 7 * 24h;
constexpr std::chrono::seconds lapse_warning = 24h;

// The runtime.
constexpr std::size_t requests_in_flight = 4'096;
constexpr std::size_t keys_per_lookup = 256;
constexpr std::size_t keys_per_listing = 2'000;
constexpr std::size_t key_filter_bytes = 64 * 1024 * 1024;
constexpr std::size_t events_per_commit = 4'096;
constexpr std::size_t resident_skus = 50'000;
constexpr std::size_t resident_others_per_kind = 512;
constexpr std::chrono::seconds aggregate_idle_time = 60s;
constexpr std::chrono::milliseconds tick = 200ms;
constexpr std::chrono::seconds writer_lease = 5s;
// How long a statement may go unanswered before its connection is given up.
constexpr std::chrono::seconds writer_patience = 10s;
constexpr std::chrono::seconds database_patience = 60s;
constexpr std::chrono::seconds whole_database_patience = 24h;
constexpr int reaction_attempts = 3;
constexpr std::size_t deadlines_per_sweep = 1'000;
constexpr std::size_t expired_keys_per_sweep = 10'000;
constexpr std::chrono::seconds idempotency_retention = 7 * 24h;
constexpr std::size_t outbox_tail_bytes = 16 * 1024 * 1024;
constexpr std::size_t queued_queries = 1'024;

// HTTP.
constexpr std::size_t connections = 16'384;
constexpr std::size_t header_bytes = 16 * 1024;
constexpr std::size_t body_bytes = 1024 * 1024;
constexpr int json_depth = 32;
constexpr std::size_t field_errors = 20;
constexpr std::size_t default_page_items = 100;
constexpr std::size_t page_items = 1'000;
constexpr std::chrono::seconds request_time = 30s;
constexpr std::chrono::seconds idle_connection_time = 120s;
constexpr std::chrono::seconds drain_time = 10s;
constexpr std::chrono::seconds api_key_cache_time = 1s;

}  // namespace ordercast::limits
