#include "web/server/http_server.hpp"

#include <future>
#include <set>
#include <span>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/url/parse.hpp>
#include <fmt/core.h>
#include <sys/resource.h>

#include "web/server/certificate.hpp"
#include "web/server/connection.hpp"

namespace ordercast {

using boost::asio::ip::tcp;

namespace {

// A quarter of the open files is left for the database, webhooks and providers.
std::size_t most_connections() {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  return std::min<std::size_t>(limits::connections, files.rlim_cur / 4 * 3);
}

}  // namespace

class HttpServer::Listener {
 public:
  Listener(EventLoop& loop, const std::string& address, const TlsFiles& tls)
      : loop_(loop), acceptor_(loop.context()) {
    if (!tls.certificate.empty() || !tls.key.empty()) certificate_.emplace(tls);
    const auto authority = boost::urls::parse_authority(address);
    if (!authority || authority->host().empty() ||
        std::to_string(authority->port_number()) != authority->port()) {
      throw std::runtime_error("--listen takes HOST:PORT, such as 127.0.0.1:8420");
    }
    try {
      const tcp::endpoint endpoint = *tcp::resolver(loop.context())
                                          .resolve(authority->host_address(), authority->port())
                                          .begin();
      acceptor_ = tcp::acceptor(loop.context(), endpoint);
      acceptor_.non_blocking(true);
    } catch (const boost::system::system_error& error) {
      throw std::runtime_error(fmt::format("cannot listen on {}: {}; choose another with --listen",
                                           address, error.code().message()));
    }
  }

  ~Listener() {
    for (const auto& connection : connections_) connection->abandon();
  }

  std::string url() const {
    const tcp::endpoint endpoint = acceptor_.local_endpoint();
    const std::string host = endpoint.address().to_string();
    return fmt::format("{}://{}:{}", certificate_ ? "https" : "http",
                       endpoint.address().is_v6() ? '[' + host + ']' : host, endpoint.port());
  }

  void serve(Router& router) {
    co_spawn(loop_.context().get_executor(), accept(router), boost::asio::detached);
    enforce_deadlines();
  }

  void drain() {
    loop_.post([this] {
      acceptor_.close();
      if (connections_.empty()) drained_.set_value();
      for (const auto& connection : open_connections()) connection->finish();
    });
    drained_.get_future().wait_for(limits::drain_time);
  }

 private:
  Task<> accept(Router& router) {
    const auto executor = loop_.context().get_executor();
    while (acceptor_.is_open()) {
      auto [error, socket] = co_await acceptor_.async_accept(executor, or_error);
      if (error) {
        // Out of descriptors, most likely; trying again at once would spin.
        boost::asio::steady_timer pause(executor, std::chrono::milliseconds(50));
        co_await pause.async_wait(or_error);
      } else {
        admit(std::move(socket), router);
        admit_the_backlog(router);
      }
    }
  }

  // On a busy loop, a turn for each new connection would leave a health check far behind.
  void admit_the_backlog(Router& router) {
    constexpr int most_in_a_turn = Socket::max_listen_connections;
    for (int taken = 0; taken < most_in_a_turn; ++taken) {
      boost::system::error_code none_waits;
      Socket socket = acceptor_.accept(loop_.context().get_executor(), none_waits);
      if (none_waits) return;
      admit(std::move(socket), router);
    }
  }

  void admit(Socket socket, Router& router) {
    if (connections_.size() >= most_connections_) drop_the_stalest();
    if (!acceptor_.is_open() || connections_.size() >= most_connections_) return;
    boost::system::error_code ignored;
    socket.set_option(tcp::no_delay(true), ignored);  // NOLINT(bugprone-unused-return-value)
    const auto connection = std::make_shared<Connection>(std::move(socket), router, rations_);
    connections_.insert(connection);
    co_spawn(loop_.context().get_executor(),
             connection->serve(certificate_ ? certificate_->context() : nullptr),
             [this, connection](const std::exception_ptr&) { forget(connection); });
  }

  // Idle and slow clients must not lock out a new one. Many go at once, so that this is rare.
  void drop_the_stalest() {
    auto stalest = open_connections();
    const auto end = stalest.begin() + std::ssize(stalest) / 32;
    std::ranges::nth_element(stalest, end, {}, &Connection::waits_since);
    for (const auto& connection : std::span(stalest.begin(), end)) {
      if (connection->waits_since() == Connection::Instant::max()) continue;
      connection->close();
      forget(connection);
    }
  }

  // A copy, as a connection that is told to end leaves the set at once.
  std::vector<std::shared_ptr<Connection>> open_connections() const {
    return {connections_.begin(), connections_.end()};
  }

  void forget(const std::shared_ptr<Connection>& connection) {
    if (connections_.erase(connection) == 0) return;
    if (connections_.empty() && !acceptor_.is_open()) drained_.set_value();
  }

  void enforce_deadlines() {
    loop_.post_after(std::chrono::seconds(1), [this] {
      const auto now = std::chrono::steady_clock::now();
      for (const auto& connection : open_connections()) connection->enforce_deadline(now);
      if (certificate_) certificate_->renew_if_changed();
      enforce_deadlines();
    });
  }

  EventLoop& loop_;
  tcp::acceptor acceptor_;
  std::optional<Certificate> certificate_;
  Rations rations_{loop_};
  std::size_t most_connections_ = most_connections();
  std::set<std::shared_ptr<Connection>> connections_;
  std::promise<void> drained_;
};

HttpServer::HttpServer(EventLoop& loop, const std::string& address, const TlsFiles& tls)
    : listener_(std::make_unique<Listener>(loop, address, tls)) {}

HttpServer::~HttpServer() = default;

std::string HttpServer::url() const {
  return listener_->url();
}

void HttpServer::serve(Router& router) {
  listener_->serve(router);
}

void HttpServer::drain() {
  listener_->drain();
}

}  // namespace ordercast
