#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "persistence/database/database.hpp"

namespace ordercast {

// Threads with a connection each, for blocking work that must not run on a shared thread.
class DatabasePool {
 public:
  // A job handles its own exceptions.
  using Job = std::function<void(Database&)>;

  DatabasePool(const std::string& url, std::size_t threads);

  // False, with the job dropped, when limits::queued_queries jobs are already waiting.
  bool post(Job job);

 private:
  void serve(const std::stop_token& stop, Database database);

  std::mutex mutex_;
  // The latest to fall idle is woken first: its caches, and its session's, are warm.
  std::vector<std::condition_variable_any*> idle_;
  std::deque<Job> jobs_;
  std::vector<std::jthread> threads_;
};

}  // namespace ordercast
