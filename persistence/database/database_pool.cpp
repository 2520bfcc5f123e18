#include "persistence/database/database_pool.hpp"

#include "domain/limits.hpp"

namespace ordercast {

DatabasePool::DatabasePool(const std::string& url, std::size_t threads) {
  while (threads_.size() < threads) {
    threads_.emplace_back([this, url](const std::stop_token& stop) { serve(stop, Database(url)); });
  }
}

bool DatabasePool::post(Job job) {
  {
    const std::lock_guard lock(mutex_);
    if (jobs_.size() >= limits::queued_queries) return false;
    jobs_.push_back(std::move(job));
  }
  posted_.notify_one();
  return true;
}

void DatabasePool::serve(const std::stop_token& stop, Database database) {
  for (;;) {
    std::unique_lock lock(mutex_);
    posted_.wait(lock, stop, [&] { return !jobs_.empty(); });
    if (stop.stop_requested()) return;
    const Job job = std::move(jobs_.front());
    jobs_.pop_front();
    lock.unlock();
    database.forget_if_closed();
    job(database);
  }
}

}  // namespace ordercast
