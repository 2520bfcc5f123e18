#pragma once

#include <chrono>
#include <cstddef>

#include "domain/limits.hpp"

// Every bound on wide tables. docs/wide-tables.md lists those that users can meet.
namespace ordercast::limits {

// Definitions. Cassandra allows a table name of 48 characters.
constexpr std::size_t tables = 1'000;
constexpr std::size_t table_name_bytes = 48;
constexpr std::size_t table_columns = 500;
constexpr std::size_t table_key_columns = 16;
constexpr std::size_t table_feeds = 32;
constexpr int table_shards = 256;
constexpr int cell_versions = 100;
constexpr std::chrono::seconds default_tombstone_grace = 10 * 24h;
constexpr std::chrono::seconds longest_cell_life = 3650 * 24h;
// Cassandra refuses a later expiry by default.
constexpr std::chrono::sys_days latest_expiry = std::chrono::year(2038) / 1 / 19;

// Writes. A PostgreSQL index entry holds about 2,700 bytes.
constexpr std::size_t row_key_bytes = 2'048;
constexpr std::size_t cell_bytes = 64 * 1024;
constexpr std::size_t stored_row_bytes = 2 * 1024 * 1024;
constexpr std::size_t rows_per_batch = 10'000;
constexpr std::size_t batch_body_bytes = 4 * 1024 * 1024;
// Less than the server holds of all bodies, so that a stuck table leaves room for large orders.
constexpr std::size_t held_table_request_bytes = 48 * 1024 * 1024;
constexpr std::size_t fed_bytes_per_batch = 64 * 1024 * 1024;

// Reads. A page that meets one of these ends early, with a cursor.
constexpr std::size_t table_page_bytes = 4 * 1024 * 1024;
constexpr std::size_t dead_rows_per_page = 100'000;
constexpr std::size_t partitions_per_page = 10'000;
constexpr std::size_t selected_columns = 1'000;
constexpr std::size_t totalled_rows_per_page = 1'000'000;
constexpr std::size_t rows_per_total = 10'000'000;
constexpr std::size_t totals_per_page = 50'000;

// Background work and statistics.
constexpr std::size_t events_per_feed_batch = 8'192;
constexpr std::size_t feed_batches_before_a_read = 8;
constexpr std::chrono::milliseconds feed_pause = 50ms;
constexpr std::chrono::seconds feed_retry = 1s;
// A feed that waits this long for a lock makes way for the others.
constexpr std::chrono::milliseconds feed_lock_wait = 500ms;
constexpr std::chrono::seconds table_lock_wait = 5s;
constexpr std::chrono::seconds compaction_pause = 10s;
constexpr std::chrono::milliseconds busy_compaction_pause = 100ms;
constexpr std::size_t compacted_pages_per_step = 256;
constexpr std::size_t compacted_bytes_per_step = 16 * 1024 * 1024;
constexpr std::size_t sampled_pages = 4'096;
constexpr std::size_t counted_rows_per_batch = 200;
constexpr std::size_t hot_partition_counters = 512;
constexpr std::size_t reported_partitions = 10;

}  // namespace ordercast::limits
