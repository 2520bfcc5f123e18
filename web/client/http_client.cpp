#include "web/client/http_client.hpp"

#include <future>
#include <list>
#include <map>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <fmt/core.h>

#include "web/client/link.hpp"

namespace ordercast {

// Everything here but the constructor and destructor runs on the loop's thread.
class HttpClient::Pool {
 public:
  Pool(AddressRule given, const std::string& ca_file) : rule(std::move(given)) {
    tls_.set_verify_mode(boost::asio::ssl::verify_peer);
    SSL_CTX_set_min_proto_version(tls_.native_handle(), TLS1_2_VERSION);
    tls_.set_default_verify_paths();
    if (!ca_file.empty() && SSL_CTX_load_verify_file(tls_.native_handle(), ca_file.c_str()) != 1) {
      throw std::runtime_error("cannot read PEM certificates from " + ca_file);
    }
  }
  ~Pool() { loop.stop(); }

  Task<> fetch(ClientRequest request, std::function<void(ClientResponse)> done) {
    const std::string origin = (request.url.is_secure ? "s " : " ") + request.url.authority;
    ClientResponse response;
    for (bool may_reuse = true; response.status == 0 && response.error.empty(); may_reuse = false) {
      const auto link = take_link(origin, may_reuse);
      const bool is_reused = link->can_be_reused();
      link->allow(request.timeout);
      try {
        if (!is_reused) co_await link->connect(request.url, names_, rule, tls_);
        co_await link->exchange(request, response);
      } catch (const boost::system::system_error& error) {
        // The server may have closed an idle connection just as it was used again.
        if (!is_reused || response.status != 0) response.error = error.code().message();
      } catch (const std::exception& error) {
        response.error = error.what();
      }
      if (link->has_timed_out()) response.error = "timed out";
      put_back(origin, link);
    }
    done(std::move(response));
  }

  EventLoop loop;
  AddressRule rule;

 private:
  using Links = std::list<Link>;

  Links::iterator take_link(const std::string& origin, bool may_reuse) {
    if (!std::exchange(is_watching_, true)) watch_deadlines();
    const auto idle = idle_.find(origin);
    if (may_reuse && idle != idle_.end() && !idle->second.empty()) {
      busy_.splice(busy_.begin(), idle->second, idle->second.begin());
    } else {
      busy_.emplace_front(loop.context().get_executor());
    }
    return busy_.begin();
  }

  void put_back(const std::string& origin, Links::iterator link) {
    constexpr std::chrono::seconds idle_time(30);
    if (!link->can_be_reused()) return void(busy_.erase(link));
    link->allow(idle_time);
    Links& idle = idle_[origin];
    idle.splice(idle.begin(), busy_, link);
  }

  void watch_deadlines() {
    loop.post_after(std::chrono::milliseconds(100), [this] {
      for (Link& link : busy_) link.enforce_deadline();
      for (auto& [origin, idle] : idle_) {
        for (Link& link : idle) link.enforce_deadline();
        std::erase_if(idle, [](const Link& link) { return link.has_timed_out(); });
      }
      std::erase_if(idle_, [](const auto& entry) { return entry.second.empty(); });
      is_watching_ = !busy_.empty() || !idle_.empty();
      if (is_watching_) watch_deadlines();
    });
  }

  boost::asio::ssl::context tls_{boost::asio::ssl::context::tls_client};
  NameLookups names_{loop};
  Links busy_;
  // By origin, most recently used first.
  std::map<std::string, Links> idle_;
  bool is_watching_ = false;
};

HttpClient::HttpClient(AddressRule rule, const std::string& ca_file)
    : pool_(std::make_unique<Pool>(std::move(rule), ca_file)) {}

HttpClient::~HttpClient() = default;

EventLoop& HttpClient::loop() {
  return pool_->loop;
}

const AddressRule& HttpClient::rule() const {
  return pool_->rule;
}

void HttpClient::send(ClientRequest request, std::function<void(ClientResponse)> done) {
  co_spawn(pool_->loop.context().get_executor(), pool_->fetch(std::move(request), std::move(done)),
           boost::asio::detached);
}

ClientResponse HttpClient::call(ClientRequest request) {
  const auto promise = std::make_shared<std::promise<ClientResponse>>();
  auto response = promise->get_future();
  send(std::move(request), [promise](ClientResponse done) { promise->set_value(std::move(done)); });
  return response.get();
}

}  // namespace ordercast
