#pragma once

#include <atomic>
#include <string>
#include <thread>

namespace ordercast::test {

// Stands on loopback between a service and a private PostgreSQL, as a bad network would.
class PostgresProxy {
 public:
  explicit PostgresProxy(const std::string& database_url);
  ~PostgresProxy();

  std::string url() const { return url_; }

  enum class Commit { none, of_the_journal, of_any_other };
  // PostgreSQL commits the next one, and the connection ends in place of the reply.
  void drop_reply_to(Commit commit) { doomed_ = commit; }
  bool has_dropped_it() const { return doomed_ == Commit::none; }

  // While frozen it passes nothing on, not even the end of a connection.
  void set_frozen(bool is_frozen);

 private:
  void accept_clients();
  void relay(int client);
  bool must_drop(std::string_view reply);

  std::string server_path_;
  std::string url_;
  int listener_;
  // Becomes readable when the proxy is to end.
  int ending_;
  std::atomic<Commit> doomed_ = Commit::none;
  std::atomic<bool> is_frozen_ = false;
  std::thread thread_;
};

}  // namespace ordercast::test
