#include "tests/faults/storm/postgres_proxy.hpp"

#include <array>
#include <future>
#include <list>

#include <arpa/inet.h>
#include <fmt/core.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/un.h>

#include "persistence/database/connection_options.hpp"

namespace ordercast::test {

PostgresProxy::PostgresProxy(const std::string& database_url)
    : listener_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)), ending_(eventfd(0, EFD_CLOEXEC)) {
  auto options = connection_options(database_url);
  server_path_ = options["host"] + "/.s.PGSQL." + options["port"];
  sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  if (bind(listener_, generic, size) != 0 || listen(listener_, 128) != 0 ||
      getsockname(listener_, generic, &size) != 0) {
    throw std::system_error(errno, std::generic_category(), "the proxy cannot listen");
  }
  url_ = fmt::format("host=127.0.0.1 port={} sslmode=disable gssencmode=disable user={} dbname={}",
                     ntohs(address.sin_port), options["user"], options["dbname"]);
  thread_ = std::thread([this] { accept_clients(); });
}

PostgresProxy::~PostgresProxy() {
  eventfd_write(ending_, 1);
  set_frozen(false);
  shutdown(listener_, SHUT_RDWR);
  thread_.join();
  close(listener_);
  close(ending_);
}

void PostgresProxy::set_frozen(bool is_frozen) {
  is_frozen_ = is_frozen;
  is_frozen_.notify_all();
}

void PostgresProxy::accept_clients() {
  std::list<std::future<void>> relays;
  for (int client = 0; (client = accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC)) >= 0;) {
    relays.remove_if([](const std::future<void>& relay) {
      return relay.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
    relays.push_back(std::async(std::launch::async, [this, client] { relay(client); }));
  }
}

void PostgresProxy::relay(int client) {
  const int yes = 1;
  setsockopt(client, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
  const int server = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  sockaddr_un address{AF_UNIX};
  server_path_.copy(address.sun_path, sizeof address.sun_path - 1);
  std::array<pollfd, 3> ends{{{client, POLLIN}, {server, POLLIN}, {ending_, POLLIN}}};
  std::array<char, 65536> bytes{};
  bool is_open = connect(server, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0;
  while (is_open && poll(ends.data(), ends.size(), -1) > 0 && ends[2].revents == 0) {
    is_frozen_.wait(true);
    const bool is_reply = ends[1].revents != 0;
    const ssize_t size = recv(is_reply ? server : client, bytes.data(), bytes.size(), 0);
    is_open = size > 0 && !(is_reply && must_drop({bytes.data(), std::size_t(size)})) &&
              send(is_reply ? client : server, bytes.data(), size, MSG_NOSIGNAL) == size;
  }
  close(client);
  close(server);
}

// PostgreSQL sends a short reply in one piece, once the transaction has ended. The journal's is one
// statement, whose result has a column named after the fence.
bool PostgresProxy::must_drop(std::string_view reply) {
  using namespace std::string_view_literals;
  Commit doomed = doomed_;
  if (doomed == Commit::none) return false;
  const auto has = [&](std::string_view text) { return reply.contains(text); };
  const bool is_it = doomed == Commit::of_the_journal
                         ? has("advance_journal\0"sv) && has("SELECT 1\0Z"sv)
                         : has("COMMIT\0Z"sv);
  return is_it && doomed_.compare_exchange_strong(doomed, Commit::none);
}

}  // namespace ordercast::test
