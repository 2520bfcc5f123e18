#include "web/server/http_server.hpp"

#include <future>
#include <set>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/url/parse.hpp>
#include <fmt/core.h>

#include "web/server/connection.hpp"

namespace ordercast {

using boost::asio::ip::tcp;

class HttpServer::Listener {
 public:
  Listener(EventLoop& loop, const std::string& address) : loop_(loop), acceptor_(loop.context()) {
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
    } catch (const boost::system::system_error& error) {
      throw std::runtime_error(fmt::format("cannot listen on {}: {}; choose another with --listen",
                                           address, error.code().message()));
    }
  }

  std::string url() const {
    const tcp::endpoint endpoint = acceptor_.local_endpoint();
    const std::string host = endpoint.address().to_string();
    return fmt::format("http://{}:{}", endpoint.address().is_v6() ? '[' + host + ']' : host,
                       endpoint.port());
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
      } else if (acceptor_.is_open() && connections_.size() < limits::connections) {
        socket.set_option(tcp::no_delay(true), error);  // NOLINT(bugprone-unused-return-value)
        const auto connection = std::make_shared<Connection>(std::move(socket), router);
        connections_.insert(connection);
        co_spawn(executor, connection->serve(),
                 [this, connection](const std::exception_ptr&) { forget(connection); });
      }
    }
  }

  // A copy, as a connection that is told to end leaves the set at once.
  std::vector<std::shared_ptr<Connection>> open_connections() const {
    return {connections_.begin(), connections_.end()};
  }

  void forget(const std::shared_ptr<Connection>& connection) {
    connections_.erase(connection);
    if (connections_.empty() && !acceptor_.is_open()) drained_.set_value();
  }

  void enforce_deadlines() {
    loop_.post_after(std::chrono::seconds(1), [this] {
      for (const auto& connection : open_connections()) {
        connection->enforce_deadline();
      }
      enforce_deadlines();
    });
  }

  EventLoop& loop_;
  tcp::acceptor acceptor_;
  std::set<std::shared_ptr<Connection>> connections_;
  std::promise<void> drained_;
};

HttpServer::HttpServer(EventLoop& loop, const std::string& address)
    : listener_(std::make_unique<Listener>(loop, address)) {}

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
