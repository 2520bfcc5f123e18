#pragma once

#include <csignal>
#include <fstream>
#include <utility>

#include <fmt/core.h>
#include <libpq-fe.h>
#include <sys/wait.h>

#include "persistence/private_postgres/postgres_process.hpp"
#include "persistence/system/temporary_folder.hpp"
#include "tests/support/eventually.hpp"

namespace ordercast::test {

// A PostgreSQL that a test may stop, start and promote. It listens on a socket in its own folder.
class PostgresServer {
 public:
  // A streaming replica if there is a `primary`.
  explicit PostgresServer(const PostgresServer* primary = nullptr) {
    const UnixAccount account = postgres_account();
    if (chown(host().c_str(), account.user, account.group) != 0) throw std::runtime_error("chown");
    const pid_t maker = primary == nullptr
                            ? spawn("initdb", {"-D", data(), "-U", "shop", "-A", "trust", "-E",
                                               "UTF8", "--locale=C", "-N"})
                            : spawn("pg_basebackup",
                                    {"-D", data(), "-d", primary->url(), "-R", "-N", "-c", "fast"});
    waitpid(maker, nullptr, 0);
    start();
  }
  PostgresServer(const PostgresServer&) = delete;
  ~PostgresServer() { crash(); }

  std::string host() const { return folder_.path(); }
  std::string url() const { return "user=shop dbname=postgres host=" + host(); }

  void start(const std::string& setting = "fsync=on") {
    server_ = spawn("postgres", {"-D", data(), "-k", host(), "--listen_addresses=", "-c", setting});
    if (!eventually([&] { return PQping(url().c_str()) == PQPING_OK; })) {
      throw std::runtime_error("PostgreSQL did not start");
    }
  }

  void crash() {
    if (server_ == 0) return;
    kill(server_, SIGQUIT);
    waitpid(std::exchange(server_, 0), nullptr, 0);
  }

 private:
  std::string data() const { return host() + "/data"; }
  pid_t spawn(const std::string& program, std::vector<std::string> arguments) const {
    return spawn_postgres_program(program, "", std::move(arguments),
                                  Descriptor(host(), O_DIRECTORY),
                                  Descriptor(host() + "/log", O_CREAT | O_WRONLY | O_APPEND));
  }

  TemporaryFolder folder_;
  pid_t server_ = 0;
};

}  // namespace ordercast::test
