#include "tests/faults/storm/shaky_shop.hpp"

#include <fstream>

#include <sys/resource.h>
#include <sys/wait.h>

#include "persistence/private_postgres/postgres_process.hpp"

namespace ordercast::test {
namespace {

using namespace std::chrono_literals;

// While public.disk says so, every write fails with PostgreSQL's error for a full disk. The
// sequence counts the failures, as it is not rolled back with them.
constexpr const char* make_the_disk_fillable = R"sql(
  CREATE TABLE public.disk AS SELECT false AS is_full;
  CREATE SEQUENCE public.failed_writes;
  CREATE FUNCTION public.need_space() RETURNS trigger LANGUAGE plpgsql AS $$
  BEGIN
    IF (SELECT is_full FROM public.disk) THEN
      PERFORM nextval('public.failed_writes');
      RAISE disk_full USING MESSAGE = 'could not extend file: No space left on device';
    END IF;
    RETURN NULL;
  END $$;
  DO $$
  DECLARE name text;
  BEGIN
    FOR name IN SELECT tablename FROM pg_tables WHERE schemaname = 'ordercast' LOOP
      EXECUTE format('CREATE TRIGGER need_space AFTER INSERT OR UPDATE ON %I '
                     'EXECUTE FUNCTION public.need_space()', name);
    END LOOP;
  END $$
)sql";

void await(const char* what, const std::function<bool()>& condition) {
  if (!eventually(condition)) throw std::runtime_error(std::string("gave up waiting for ") + what);
}

}  // namespace

ShakyShop::ShakyShop(std::uint32_t seed) : random_(seed) {
  // It locks one table after another, so a running service can be in its way.
  await("the triggers", [&] {
    try {
      database_.run_script(make_the_disk_fillable);
      return true;
    } catch (const DatabaseError& error) {
      if (error.sqlstate != "40P01") throw;
      return false;
    }
  });
}

std::vector<ShakyShop::Fault> ShakyShop::faults() {
  using enum PostgresProxy::Commit;
  return {
      {"service killed", [this] { restart(mostly_the_writer(), SIGKILL); }},
      {"both services killed",
       [this] {
         services_[1].process().signal(SIGKILL);
         for (RunningService& service : services_) restart(service, SIGKILL);
       }},
      {"service stopped", [this] { restart(mostly_the_writer(), SIGTERM); }},
      // One pause in five can outlast every lease.
      {"service paused", [this] { pause(random_() % 5 == 0 ? 12s : 1s); }},
      {"PostgreSQL killed",
       [this] {
         const pid_t former = postmaster();
         kill(former, SIGKILL);
         await_the_end_of(former);
       }},
      {"PostgreSQL backend killed",
       [this] {
         const auto backends = postgres_processes("backend_type = 'client backend'");
         if (!backends.empty()) kill(backends[random_() % backends.size()], SIGKILL);
       }},
      {"reply to the journal's commit dropped", [this] { drop_a_reply(of_the_journal); }},
      {"reply to a reader's commit dropped", [this] { drop_a_reply(of_any_other); }},
      {"statements fail for a full disk", [this] { fill_the_disk(); }},
      {"PostgreSQL's file writes fail", [this] { fail_file_writes(); }},
  };
}

RunningService& ShakyShop::writer() {
  std::size_t turn = 0;
  await("a writer", [&] { return services_.at(++turn % 2).get("/readyz").status == 200; });
  return services_.at(turn % 2);
}

std::string ShakyShop::logs() {
  return services_[0].process().output() + "\nThe other:\n" + services_[1].process().output();
}

RunningService& ShakyShop::mostly_the_writer() {
  return random_() % 3 == 0 ? services_.at(random_() % 2) : writer();
}

void ShakyShop::restart(RunningService& service, int signal) {
  // Any other code means that it had crashed by itself.
  EXPECT_EQ(service.end(signal), signal == SIGKILL ? 128 + SIGKILL : 0)
      << service.process().output();
  await("the service to start", [&] {
    query("SELECT 1");
    try {
      service.start_again();
      return true;
    } catch (const std::runtime_error&) {
      // PostgreSQL went down as it started.
      EXPECT_EQ(service.end(SIGKILL), 2) << service.process().output();
      return false;
    }
  });
}

void ShakyShop::pause(std::chrono::milliseconds longest) {
  const Process& process = mostly_the_writer().process();
  process.signal(SIGSTOP);
  std::this_thread::sleep_for(std::chrono::milliseconds(random_() % longest.count()));
  process.signal(SIGCONT);
}

void ShakyShop::drop_a_reply(PostgresProxy::Commit commit) {
  proxy_.drop_reply_to(commit);
  await("a commit", [&] { return proxy_.has_dropped_it(); });
}

void ShakyShop::fill_the_disk() {
  const auto failed_writes = [&] {
    return query("SELECT last_value FROM public.failed_writes")[0].integer(0);
  };
  const std::int64_t enough = failed_writes() + 2 + std::int64_t(random_() % 10);
  query("UPDATE public.disk SET is_full = true");
  await("writes to fail", [&] { return failed_writes() >= enough; });
  query("UPDATE public.disk SET is_full = false");
}

// The kernel refuses the writes, those to the log among them. PostgreSQL panics, cannot recover,
// and ends; the one that replaces it can write again.
void ShakyShop::fail_file_writes() {
  std::vector<pid_t> processes = postgres_processes("true");
  const pid_t former = postmaster();
  processes.insert(processes.begin(), former);
  const UnixAccount account = postgres_account();
  const pid_t helper = fork();
  if (helper == 0) {
    // A process's limits are for its own account to set.
    const rlimit no_bytes{0, 0};
    if (setgid(account.group) != 0 || setuid(account.user) != 0) _exit(1);
    for (const pid_t process : processes) prlimit(process, RLIMIT_FSIZE, &no_bytes, nullptr);
    _exit(0);
  }
  waitpid(helper, nullptr, 0);
  await_the_end_of(former);
}

pid_t ShakyShop::postmaster() {
  query("SELECT 1");
  pid_t id = 0;
  std::ifstream(folder_.path() / "postgres/cluster/postmaster.pid") >> id;
  if (id <= 1) throw std::runtime_error("PostgreSQL is up and has no process id");
  return id;
}

std::vector<pid_t> ShakyShop::postgres_processes(const std::string& condition) {
  std::vector<pid_t> processes;
  for (const Row& row : query("SELECT pid FROM pg_stat_activity WHERE " + condition)) {
    processes.push_back(pid_t(row.integer(0)));
  }
  return processes;
}

void ShakyShop::await_the_end_of(pid_t former) {
  await("PostgreSQL to end",
        [&] { return !std::filesystem::exists("/proc/" + std::to_string(former)); });
}

Rows ShakyShop::query(const std::string& sql) {
  Rows rows;
  await("PostgreSQL", [&] {
    try {
      database_.forget_if_closed();
      rows = database_.run(sql);
      return true;
    } catch (const DatabaseError&) {
      std::this_thread::sleep_for(50ms);
      return false;
    }
  });
  return rows;
}

}  // namespace ordercast::test
