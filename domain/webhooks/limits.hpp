#pragma once

#include "domain/limits.hpp"

// The bounds of the webhook bridge. docs/webhooks.md lists those that users can meet.
namespace ordercast::limits {

// What an endpoint may be given.
constexpr std::size_t webhook_endpoints = 1'000;
constexpr std::size_t url_bytes = 2'048;
constexpr std::size_t type_patterns = 100;
constexpr std::size_t retries = 50;
constexpr std::chrono::seconds longest_retry_wait = 7 * 24h;
constexpr int endpoint_concurrency = 256;
constexpr int endpoint_rate_per_second = 100'000;
constexpr int events_per_delivery = 500;
constexpr std::chrono::seconds longest_delivery_time = 25s;
constexpr std::size_t custom_headers = 20;
constexpr std::size_t custom_header_bytes = 4'096;
constexpr std::chrono::seconds longest_secret_overlap = 30 * 24h;

// Delivery.
constexpr std::size_t delivery_bytes = 512 * 1024;
constexpr std::size_t reply_bytes = 16 * 1024;
constexpr std::size_t logged_reply_bytes = 256;
constexpr std::chrono::seconds longest_retry_after = 24h;
constexpr std::size_t outbox_page = 1'024;
constexpr std::size_t queued_events_per_endpoint = 512;
constexpr std::size_t retried_keys_per_endpoint = 64;
constexpr std::size_t events_per_retried_key = 32;
constexpr std::chrono::milliseconds progress_interval = 50ms;
constexpr std::chrono::milliseconds lease_renewal = 500ms;
constexpr std::chrono::seconds lease_time = 5s;
constexpr std::size_t unlogged_attempts = 200'000;
constexpr std::chrono::seconds attempt_retention = 7 * 24h;

// Pulling.
constexpr std::size_t event_streams = 256;
constexpr std::chrono::seconds stream_heartbeat = 5s;

// Inbound.
constexpr std::size_t inbound_batch = 1'000;
constexpr std::chrono::seconds signature_tolerance = 5min;
constexpr std::chrono::seconds inbound_wait = 7 * 24h;

}  // namespace ordercast::limits
