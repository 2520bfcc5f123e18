#pragma once

#include "domain/tables/limits.hpp"

namespace ordercast::limits {

constexpr std::size_t cassandra_threads = 1;
constexpr std::size_t cassandra_requests_at_once = 256;
constexpr int cassandra_tries = 3;
constexpr std::chrono::milliseconds cassandra_retry_pause = 100ms;
constexpr std::chrono::seconds cassandra_reconnect_pause = 1s;

// By default Cassandra refuses a frame or a mutation of 16 MiB; a batch counts in 16 bits.
constexpr std::size_t cassandra_batch_bytes = 10 * 1024 * 1024;
constexpr std::size_t cassandra_batch_statements = 60'000;
// Of a query's key and range; Cassandra takes up to 64 KiB.
constexpr std::size_t cassandra_bound_bytes = 32 * 1024;
constexpr std::chrono::seconds cassandra_longest_ttl = 20 * 365 * 24h;

constexpr int compare_and_set_rounds = 64;
constexpr std::size_t remembered_writes_of_a_row = 16;

// A first page is small, as the size of its rows is not yet known.
constexpr std::size_t first_page_rows = 128;
constexpr std::size_t sampled_cassandra_rows = 50'000;
constexpr std::size_t sampled_cassandra_bytes = 32 * 1024 * 1024;

}  // namespace ordercast::limits
