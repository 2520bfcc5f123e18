#include "persistence/private_postgres/private_postgres.hpp"

#include <algorithm>
#include <csignal>
#include <fstream>

#include <fmt/core.h>
#include <libpq-fe.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include "persistence/private_postgres/postgres_process.hpp"
#include "persistence/system/log.hpp"

namespace ordercast {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr auto poll_interval = 10ms;

fs::path prepare_server_folder(const fs::path& data_folder) {
  if (fs::create_directories(data_folder)) fs::permissions(data_folder, fs::perms::owner_all);
  fs::path folder = fs::absolute(data_folder) / "postgres";
  if (fs::create_directory(folder) && geteuid() == 0) {
    const UnixAccount account = postgres_account();
    if (chown(folder.c_str(), account.user, account.group) != 0) {
      throw std::system_error(errno, std::generic_category(), folder);
    }
  }
  // The server trusts whoever reaches its socket, so this is what keeps other users out.
  fs::permissions(folder, fs::perms::owner_all);
  return folder;
}

// Root can open another user's folder, but the server that it would start there cannot.
void require_own_folder(const Descriptor& server_folder, const fs::path& data_folder) {
  struct stat status{};
  if (fstat(server_folder.number(), &status) == 0 && status.st_uid == postgres_account().user)
    return;
  throw std::system_error(std::make_error_code(std::errc::permission_denied), data_folder);
}

bool eventually(std::chrono::seconds patience, const std::function<bool()>& condition) {
  const auto end = std::chrono::steady_clock::now() + patience;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > end) return false;
    std::this_thread::sleep_for(poll_interval);
  }
  return true;
}

std::string line_of(const fs::path& file, int number) {
  std::ifstream stream(file);
  std::string line;
  for (int i = 0; i < number; ++i) std::getline(stream, line);
  return line;
}

std::string inherited(std::string_view name) {
  return fmt::format("{}/{}", inherited_folder, name);
}

// Orders land all over the indexes of keys and customers, which so have to fit into the buffers.
std::int64_t buffer_megabytes() {
  std::int64_t bytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  if (std::int64_t allowed = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> allowed) {
    bytes = std::min(bytes, allowed);
  }
  return std::clamp<std::int64_t>(bytes / 8 >> 20, 128, 4096);
}

std::vector<std::string> server_arguments() {
  return {"-D",
          inherited("cluster"),
          fmt::format("--unix_socket_directories={}", inherited_folder),
          "--port=5432",
          "--listen_addresses=",
          "--fsync=on",
          "--synchronous_commit=on",
          "--full_page_writes=on"};
}

}  // namespace

PrivatePostgres::PrivatePostgres(const fs::path& data_folder, IfRunning if_running)
    : server_folder_(prepare_server_folder(data_folder)),
      socket_folder_(server_folder_, O_DIRECTORY),
      ownership_(data_folder / "ordercast.lock", O_CREAT | O_RDWR) {
  bool owns = false;
  // The holder may be a short command that is about to finish, or a service that is starting.
  const bool usable = eventually(if_running == IfRunning::join ? 60s : 3s, [&] {
    owns = ownership_.try_lock();
    return owns || (if_running == IfRunning::join && accepts_connections());
  });
  if (!usable) {
    throw std::runtime_error(
        fmt::format("another ordercast is using {}; stop it or choose another --data-dir",
                    data_folder.string()));
  }
  if (!owns) return;
  require_own_folder(socket_folder_, data_folder);
  auto started = started_.get_future();
  supervisor_ = std::jthread([this](const std::stop_token& stop) { supervise(stop); });
  started.get();
}

std::string PrivatePostgres::url(const std::string& database) const {
  return fmt::format("host=/proc/{}/fd/{} port=5432 user=ordercast dbname={}", getpid(),
                     socket_folder_.number(), database);
}

void PrivatePostgres::supervise(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    try {
      run_server(stop);
    } catch (const std::exception& error) {
      if (!has_started_) return started_.set_exception(std::current_exception());
      spdlog::error("{}; starting it again", error.what());
      std::this_thread::sleep_for(200ms);
    }
  }
}

void PrivatePostgres::run_server(const std::stop_token& stop) {
  // Every server process inherits this lock, so holding it proves that none is left over.
  const Descriptor folder(server_folder_, O_DIRECTORY);
  if (!eventually(120s, [&] { return folder.try_lock(); })) {
    throw std::runtime_error(failure("an earlier PostgreSQL is still shutting down"));
  }
  const Descriptor log(server_folder_.parent_path() / "postgres.log",
                       O_CREAT | O_WRONLY | O_APPEND);
  const fs::path cluster = server_folder_ / "cluster";
  if (!fs::exists(cluster)) create_cluster(folder, log);
  // After kill -9 the recorded process id may be in use again, which PostgreSQL takes for a
  // running server. The record of a server that someone started by hand is left alone.
  if (line_of(cluster / "postmaster.pid", 2) == inherited("cluster")) {
    fs::remove(cluster / "postmaster.pid");
    fs::remove(server_folder_ / ".s.PGSQL.5432.lock");
  }

  const pid_t server = spawn_postgres_program("postgres", line_of(cluster / "PG_VERSION", 1),
                                              server_arguments(), folder, log);
  {
    const std::stop_callback shut_down(stop, [server] { kill(server, SIGINT); });
    // WNOWAIT keeps the process id reserved for as long as the callback might use it.
    siginfo_t ended{};
    const auto has_ended = [&](int flags) {
      return waitid(P_PID, server, &ended, WEXITED | WNOWAIT | flags) == 0 && ended.si_pid != 0;
    };
    while (!has_started_ && !has_ended(WNOHANG)) {
      std::this_thread::sleep_for(poll_interval);
      has_started_ = accepts_connections();
      if (has_started_) started_.set_value();
    }
    while (!has_ended(0) && errno == EINTR) continue;
  }
  waitpid(server, nullptr, 0);
  if (!stop.stop_requested()) throw std::runtime_error(failure("PostgreSQL stopped"));
}

// Built beside its final place, so that a crash never leaves half a cluster there.
void PrivatePostgres::create_cluster(const Descriptor& folder, const Descriptor& log) const {
  const fs::path draft = server_folder_ / "cluster.new";
  fs::remove_all(draft);
  const pid_t initdb = spawn_postgres_program(
      "initdb", "",
      {"--pgdata", inherited("cluster.new"), "--username=ordercast", "--auth=trust",
       "--encoding=UTF8", "--locale=C", "--data-checksums", "--no-instructions",
       // A commit waits while a new segment is filled with zeros: 30 ms at the usual 16 MB.
       "--wal-segsize=2"},
      folder, log);
  int status = -1;
  waitpid(initdb, &status, 0);
  if (status != 0) throw std::runtime_error(failure("PostgreSQL could not create its files"));
  // In the file and not on the command line, so that an operator can change them.
  std::ofstream(draft / "postgresql.conf", std::ios::app)
      << "shared_buffers = " << buffer_megabytes()
      << "MB\nbgwriter_lru_maxpages = 1000\nmin_wal_size = 1GB\nmax_wal_size = 16GB\n"
         "log_checkpoints = off\nlog_error_verbosity = terse\n";
  fs::rename(draft, server_folder_ / "cluster");
  fsync(folder.number());
}

bool PrivatePostgres::accepts_connections() const {
  return PQping(url().c_str()) == PQPING_OK;
}

std::string PrivatePostgres::failure(const std::string& what) const {
  return fmt::format("{}; see {}", what, (server_folder_.parent_path() / "postgres.log").string());
}

}  // namespace ordercast
