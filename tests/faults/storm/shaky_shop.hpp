#pragma once

#include <array>
#include <random>

#include "persistence/private_postgres/private_postgres.hpp"
#include "tests/faults/storm/postgres_proxy.hpp"
#include "tests/support/service/shop_test.hpp"

namespace ordercast::test {

// Two processes of the real binary, behind a proxy, on a PostgreSQL of their own; and the harm that
// can be done to them. A fault returns once its cause is gone, not once they have recovered.
class ShakyShop {
 public:
  struct Fault {
    std::string_view name;
    std::function<void()> strike;
  };

  explicit ShakyShop(std::uint32_t seed);

  std::vector<Fault> faults();
  std::vector<ApiClient> clients() const { return {services_[0], services_[1]}; }
  // Waits until one of them is.
  RunningService& writer();
  // Past the proxy.
  std::string database_url() const { return postgres_.url(); }
  std::string logs();

 private:
  RunningService& mostly_the_writer();
  void restart(RunningService& service, int signal);
  void pause(std::chrono::milliseconds longest);
  void drop_a_reply(PostgresProxy::Commit commit);
  void fill_the_disk();
  void fail_file_writes();
  pid_t postmaster();
  std::vector<pid_t> postgres_processes(const std::string& condition);
  void await_the_end_of(pid_t former);
  // Waits for PostgreSQL to be up.
  Rows query(const std::string& sql);

  std::mt19937 random_;
  TemporaryFolder folder_;
  PrivatePostgres postgres_{folder_.path(), PrivatePostgres::IfRunning::refuse};
  Database database_{postgres_.url()};
  PostgresProxy proxy_{postgres_.url()};
  Arguments arguments_{"--database-url", proxy_.url(), "--sandbox-payments",
                       "--allow-webhook-networks", "127.0.0.0/8"};
  std::array<RunningService, 2> services_{RunningService(arguments_), RunningService(arguments_)};
};

}  // namespace ordercast::test
