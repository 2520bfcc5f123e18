#include "web/client/link.hpp"

#include <boost/asio/connect.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/span_body.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <openssl/x509v3.h>

namespace ordercast {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;

http::request<http::span_body<const char>> message_for(const ClientRequest& request) {
  http::request<http::span_body<const char>> message;
  message.method_string(request.method);
  message.target(request.url.target);
  message.set(http::field::host, request.url.authority);
  message.set(http::field::user_agent, "ordercast");
  for (const auto& [name, value] : request.headers) message.set(name, value);
  message.body() = {request.body.data(), request.body.size()};
  message.prepare_payload();
  return message;
}

void expect_host(SSL* tls, const std::string& host, bool is_address) {
  X509_VERIFY_PARAM* expected = SSL_get0_param(tls);
  // RFC 6066 allows only names in the server name indication.
  const bool is_set = is_address ? X509_VERIFY_PARAM_set1_ip_asc(expected, host.c_str()) == 1
                                 : SSL_set1_host(tls, host.c_str()) == 1 &&
                                       SSL_set_tlsext_host_name(tls, host.c_str()) == 1;
  if (!is_set) throw std::runtime_error("the host name cannot be used with TLS");
}

}  // namespace

Task<std::vector<std::string>> Link::addresses_of(const std::string& name, NameLookups& names) {
  const auto found = std::make_shared<NameLookups::Found>();
  names.look_up(name, [this, wanted = std::weak_ptr(found)](const NameLookups::Found& answer) {
    // After its deadline this link may be gone.
    if (wanted.expired()) return;
    *wanted.lock() = answer;
    lookup_ended_.cancel();
  });
  lookup_ended_.expires_at(asio::steady_timer::time_point::max());
  co_await lookup_ended_.async_wait(or_error);
  if (!found->error.empty()) throw std::runtime_error(found->error);
  co_return std::move(found->addresses);
}

Task<> Link::connect(const Url& url, NameLookups& names, const AddressRule& rule,
                     asio::ssl::context& tls) {
  boost::system::error_code is_name;
  std::vector<tcp::endpoint> endpoints{{asio::ip::make_address(url.host, is_name), url.port}};
  if (is_name) {
    const std::vector<std::string> addresses = co_await addresses_of(url.host, names);
    endpoints.clear();
    for (const std::string& address : addresses)
      endpoints.emplace_back(asio::ip::make_address(address), url.port);
  }
  // Judged on the very addresses that are dialled, so a name cannot change its answer in between.
  std::optional<std::string> objection;
  std::erase_if(endpoints, [&](const tcp::endpoint& endpoint) {
    return (objection = rule.objection_to(endpoint.address().to_string())).has_value();
  });
  if (endpoints.empty()) throw std::runtime_error(objection.value_or("the name has no address"));
  if (has_timed_out_) throw boost::system::system_error(asio::error::timed_out);
  co_await asio::async_connect(socket_, endpoints, or_throw);
  socket_.set_option(tcp::no_delay(true));
  buffer_.reserve(4096);
  if (!url.is_secure) co_return;

  SSL* session = secure_.emplace(socket_, tls).native_handle();
  expect_host(session, url.host, !is_name);
  const auto [error] = co_await secure_->async_handshake(asio::ssl::stream_base::client, or_error);
  if (const long verdict = SSL_get_verify_result(session); verdict != X509_V_OK) {
    throw std::runtime_error(std::string("the certificate was refused: ") +
                             X509_verify_cert_error_string(verdict));
  }
  if (error) throw boost::system::system_error(error);
}

template <class Stream>
Task<> Link::exchange_on(Stream& stream, const ClientRequest& request, ClientResponse& response) {
  constexpr std::size_t buffer_bytes = std::size_t{128} * 1024;
  can_be_reused_ = false;
  buffer_.max_size(buffer_bytes);
  auto message = message_for(request);
  co_await http::async_write(stream, message, or_throw);

  std::optional<http::response_parser<http::string_body>> parser;
  while (!parser || parser->get().result_int() < 200) {
    parser.emplace().header_limit(buffer_bytes / 2);
    parser->body_limit(std::numeric_limits<std::uint64_t>::max());
    co_await http::async_read_header(stream, buffer_, *parser, or_throw);
  }
  response.status = int(parser->get().result_int());
  for (const auto& field : parser->get()) {
    response.headers.emplace_back(field.name_string(), field.value());
  }
  // Beast would reserve the declared length at once, whatever it is.
  if (parser->content_length().value_or(0) > std::max(request.reply_bytes, buffer_bytes)) {
    response.body.assign(static_cast<const char*>(buffer_.data().data()), buffer_.size());
    co_return;
  }
  while (!parser->is_done() && response.body.size() < request.reply_bytes) {
    co_await http::async_read_some(stream, buffer_, *parser, or_throw);
    if (request.on_piece && response.status == 200) {
      allow(request.timeout);
      request.on_piece(parser->get().body());
    } else {
      response.body += parser->get().body();
    }
    parser->get().body().clear();
  }
  can_be_reused_ = parser->is_done() && parser->keep_alive() && buffer_.size() == 0;
}

Task<> Link::exchange(const ClientRequest& request, ClientResponse& response) {
  return secure_ ? exchange_on(*secure_, request, response)
                 : exchange_on(socket_, request, response);
}

void Link::enforce_deadline() {
  if (std::chrono::steady_clock::now() < deadline_) return;
  has_timed_out_ = true;
  lookup_ended_.cancel();
  socket_.close();
}

}  // namespace ordercast
