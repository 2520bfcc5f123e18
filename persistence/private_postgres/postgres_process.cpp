#include "persistence/private_postgres/postgres_process.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <stdexcept>

#include <fmt/core.h>
#include <grp.h>
#include <pwd.h>
#include <sys/prctl.h>

namespace ordercast {
namespace {

constexpr int inherited_number = 9;

std::string advice_for_missing(const std::string& major_version) {
  if (major_version.empty()) {
    return "there is no PostgreSQL 15 or later under /usr/lib/postgresql; install the postgresql "
           "package or pass --database-url";
  }
  return fmt::format(
      "the data folder was written by PostgreSQL {0}, and no other version can open it; install "
      "postgresql-{0}. To change version, then use `ordercast backup`, and `ordercast restore` "
      "into a new folder",
      major_version);
}

// Runs between fork and exec, where only system calls are safe.
bool become(const UnixAccount& account, pid_t parent, int folder, int log) {
  sigset_t none;
  sigemptyset(&none);
  return pthread_sigmask(SIG_SETMASK, &none, nullptr) == 0 &&
         // Its own session, so that Ctrl-C reaches ordercast alone and requests can drain.
         setsid() >= 0 && dup2(log, STDOUT_FILENO) >= 0 && dup2(log, STDERR_FILENO) >= 0 &&
         dup2(folder, inherited_number) >= 0 && fcntl(inherited_number, F_SETFD, 0) == 0 &&
         close_range(STDERR_FILENO + 1, inherited_number - 1, 0) == 0 &&
         close_range(inherited_number + 1, ~0U, 0) == 0 && chdir("/") == 0 &&
         (geteuid() == account.user || (setgroups(0, nullptr) == 0 && setgid(account.group) == 0 &&
                                        setuid(account.user) == 0)) &&
         // After setuid, which clears it. SIGINT is PostgreSQL's fast shutdown.
         prctl(PR_SET_PDEATHSIG, SIGINT) == 0 && getppid() == parent;
}

}  // namespace

std::optional<std::string> find_postgres_program(const std::string& program,
                                                 const std::string& major_version) {
  constexpr int oldest = 15;
  constexpr int newest = 30;
  for (int version = newest; version >= oldest; --version) {
    if (!major_version.empty() && major_version != std::to_string(version)) continue;
    std::string path = fmt::format("/usr/lib/postgresql/{}/bin/{}", version, program);
    if (std::filesystem::exists(path)) return path;
  }
  return std::nullopt;
}

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

UnixAccount postgres_account() {
  if (geteuid() != 0) return {geteuid(), getegid()};
  passwd entry{};
  passwd* found = nullptr;
  std::array<char, 4096> storage{};
  getpwnam_r("postgres", &entry, storage.data(), storage.size(), &found);
  if (found == nullptr) {
    throw std::runtime_error("there is no `postgres` account; install the postgresql package");
  }
  return {entry.pw_uid, entry.pw_gid};
}

pid_t spawn_postgres_program(const std::string& program, const std::string& major_version,
                             std::vector<std::string> arguments, const Descriptor& folder,
                             const Descriptor& log) {
  const std::optional<std::string> path = find_postgres_program(program, major_version);
  if (!path) throw std::runtime_error(advice_for_missing(major_version));
  arguments.insert(arguments.begin(), *path);
  const std::vector<char*> argv = pointers_to(arguments);
  // An empty environment keeps the caller's secrets and PG* variables away from the server.
  std::array<char*, 1> environment{};
  const UnixAccount account = postgres_account();
  const pid_t parent = getpid();

  const pid_t child = fork();
  if (child < 0) throw std::system_error(errno, std::generic_category(), "cannot start " + program);
  if (child > 0) return child;
  if (become(account, parent, folder.number(), log.number())) {
    execve(argv[0], argv.data(), environment.data());
  }
  _exit(127);
}

}  // namespace ordercast
