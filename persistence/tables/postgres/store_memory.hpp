#pragma once

#include <cstdint>
#include <map>
#include <mutex>

#include "domain/values/time.hpp"

namespace ordercast::tables {

// The seconds between which some cells can be purged.
struct Lifespan {
  std::int64_t first_due = 0;
  std::int64_t keep_until = 0;
};

// What one process remembers between writes to make them cheaper. Forgetting any of it is safe.
// For all threads.
class StoreMemory {
 public:
  // Whether the segment directory has already been told of such cells in the bucket.
  bool is_announced(std::int64_t table, Time bucket, const Lifespan& needed);
  void note_announced(std::int64_t table, Time bucket, const Lifespan& announced);
  void forget_announcements();

  // Whether the table's writes have long been to new rows only.
  bool expects_new_rows(std::int64_t table);
  void note_write(std::int64_t table, std::size_t rows, bool were_all_new);

 private:
  std::mutex mutex_;
  std::map<std::pair<std::int64_t, Time>, Lifespan> lifespans_;
  std::map<std::int64_t, std::size_t> new_rows_in_a_row_;
};

}  // namespace ordercast::tables
