#include "persistence/tables/postgres/store_memory.hpp"

namespace ordercast::tables {
namespace {

constexpr std::size_t most_remembered = 100'000;
// A wrong guess costs a second try and a line in PostgreSQL's log, so it has to be rare.
constexpr std::size_t convincing_new_rows = 20'000;

}  // namespace

bool StoreMemory::is_announced(std::int64_t table, Time bucket, const Lifespan& needed) {
  const std::lock_guard lock(mutex_);
  const auto known = lifespans_.find({table, bucket});
  return known != lifespans_.end() && known->second.first_due <= needed.first_due &&
         known->second.keep_until >= needed.keep_until;
}

void StoreMemory::note_announced(std::int64_t table, Time bucket, const Lifespan& announced) {
  const std::lock_guard lock(mutex_);
  if (lifespans_.size() >= most_remembered) lifespans_.clear();
  lifespans_[{table, bucket}] = announced;
}

void StoreMemory::forget_announcements() {
  const std::lock_guard lock(mutex_);
  lifespans_.clear();
}

bool StoreMemory::expects_new_rows(std::int64_t table) {
  const std::lock_guard lock(mutex_);
  return new_rows_in_a_row_[table] >= convincing_new_rows;
}

void StoreMemory::note_write(std::int64_t table, std::size_t rows, bool were_all_new) {
  const std::lock_guard lock(mutex_);
  if (new_rows_in_a_row_.size() >= most_remembered) new_rows_in_a_row_.clear();
  std::size_t& count = new_rows_in_a_row_[table];
  count = were_all_new ? count + rows : 0;
}

}  // namespace ordercast::tables
