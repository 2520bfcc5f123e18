#include "web/http/key_checker.hpp"

#include "domain/limits.hpp"

namespace ordercast {

KeyChecker::KeyChecker(const std::string& admin_key) {
  if (!admin_key.empty()) admin_digest_ = api_key_digest(admin_key);
}

std::optional<Scope> KeyChecker::known_scope(const std::string& digest) {
  if (digest == admin_digest_) return Scope::admin;
  const std::lock_guard lock(mutex_);
  const auto known = known_.find(digest);
  if (known == known_.end()) return std::nullopt;
  const auto age = std::chrono::steady_clock::now() - known->second.read_at;
  if (age >= limits::api_key_cache_time) return std::nullopt;
  // One request renews a busy key early, so that the others never have to wait for it.
  const bool renews =
      age * 2 >= limits::api_key_cache_time && !std::exchange(known->second.is_being_renewed, true);
  return renews ? std::nullopt : std::optional(known->second.scope);
}

bool KeyChecker::has_been_valid(const std::string& digest) {
  const std::lock_guard lock(mutex_);
  return known_.contains(digest);
}

std::optional<Scope> KeyChecker::look_up(Database& database, const std::string& digest) {
  const auto read_at = std::chrono::steady_clock::now();
  const std::optional<Scope> scope = scope_of_api_key(database, digest);
  const std::lock_guard lock(mutex_);
  if (scope) {
    known_.insert_or_assign(digest, Known{*scope, read_at});
  } else {
    known_.erase(digest);
  }
  return scope;
}

}  // namespace ordercast
