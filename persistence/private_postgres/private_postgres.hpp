#pragma once

#include <filesystem>
#include <future>
#include <string>
#include <thread>

#include "persistence/private_postgres/descriptor.hpp"

namespace ordercast {

// The PostgreSQL server in a data folder, reachable only through a Unix socket there.
// The first process to open the folder creates, starts, restarts and finally stops the server.
class PrivatePostgres {
 public:
  // What to do when another process already runs the folder's server.
  enum class IfRunning { refuse, join };

  static bool exists_in(const std::filesystem::path& data_folder) {
    return exists(data_folder / "postgres" / "cluster");
  }

  // Returns once the server accepts connections.
  PrivatePostgres(const std::filesystem::path& data_folder, IfRunning if_running);

  // Valid in other processes of this user too, while this object lives.
  std::string url(const std::string& database = "postgres") const;

 private:
  void supervise(const std::stop_token& stop);
  void run_server(const std::stop_token& stop);
  void create_cluster(const Descriptor& folder, const Descriptor& log) const;
  bool accepts_connections() const;
  std::string failure(const std::string& what) const;

  std::filesystem::path server_folder_;
  Descriptor socket_folder_;
  Descriptor ownership_;
  bool has_started_ = false;
  std::promise<void> started_;
  std::jthread supervisor_;
};

}  // namespace ordercast
