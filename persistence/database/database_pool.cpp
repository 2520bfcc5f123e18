#include "persistence/database/database_pool.hpp"

#include <algorithm>

#include "domain/limits.hpp"

namespace ordercast {

DatabasePool::DatabasePool(const std::string& url, std::size_t threads) {
  while (threads_.size() < threads) {
    threads_.emplace_back([this, url](const std::stop_token& stop) { serve(stop, Database(url)); });
  }
}

bool DatabasePool::post(Job job) {
  const std::lock_guard lock(mutex_);
  if (jobs_.size() >= limits::queued_queries) return false;
  jobs_.push_back(std::move(job));
  if (!idle_.empty()) {
    idle_.back()->notify_one();
    idle_.pop_back();
  }
  return true;
}

void DatabasePool::serve(const std::stop_token& stop, Database database) {
  std::condition_variable_any posted;
  for (;;) {
    std::unique_lock lock(mutex_);
    while (jobs_.empty() && !stop.stop_requested()) {
      idle_.push_back(&posted);
      posted.wait(lock, stop, [&] { return !std::ranges::contains(idle_, &posted); });
      std::erase(idle_, &posted);
    }
    if (stop.stop_requested()) return;
    const Job job = std::move(jobs_.front());
    jobs_.pop_front();
    lock.unlock();
    database.forget_if_closed();
    job(database);
  }
}

}  // namespace ordercast
