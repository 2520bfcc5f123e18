#pragma once

#include <string>
#include <thread>

namespace ordercast {

// Removes events past their retention, on a thread and a connection of its own.
class RetentionSweeper {
 public:
  // With 0 days it does nothing.
  RetentionSweeper(const std::string& database_url, double days);

 private:
  std::jthread thread_;
};

}  // namespace ordercast
