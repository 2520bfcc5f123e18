#pragma once

#include <chrono>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>

#include "persistence/access/api_keys.hpp"

namespace ordercast {

// Knows the scope of API keys. What it has read from the database it trusts for
// limits::api_key_cache_time, which `keys revoke` waits out. Safe to use from any thread.
class KeyChecker {
 public:
  explicit KeyChecker(const std::string& admin_key);

  // None if the database has to be asked.
  std::optional<Scope> known_scope(const std::string& digest);
  bool has_been_valid(const std::string& digest);
  // None if the key is not valid.
  std::optional<Scope> look_up(Database& database, const std::string& digest);

 private:
  struct Known {
    Scope scope;
    std::chrono::steady_clock::time_point read_at;
    bool is_being_renewed = false;
  };

  std::optional<std::string> admin_digest_;
  std::mutex mutex_;
  // Valid keys only, so strangers cannot fill it.
  std::unordered_map<std::string, Known> known_;
};

}  // namespace ordercast
