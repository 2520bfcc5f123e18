#include "tests/support/service/raw_connection.hpp"

#include <array>
#include <system_error>

#include <arpa/inet.h>
#include <fmt/core.h>
#include <sys/socket.h>
#include <unistd.h>

#include "web/client/http_client.hpp"

namespace ordercast::test {

RawConnection::RawConnection(const std::string& url, std::string_view first_bytes)
    : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  const timeval patience{60, 0};
  setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  setsockopt(socket_, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
  const Url parts(url);
  const sockaddr_in address{AF_INET, htons(parts.port), {inet_addr(parts.host.c_str())}};
  if (connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot connect");
  }
  if (!first_bytes.empty()) send(first_bytes);
}

RawConnection::~RawConnection() {
  if (socket_ >= 0) close(socket_);
}

void RawConnection::send(std::string_view bytes) const {
  ::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
}

const std::string& RawConnection::received() {
  std::array<char, 16384> piece{};
  ssize_t size = 0;
  while ((size = recv(socket_, piece.data(), piece.size(), MSG_DONTWAIT)) > 0) {
    received_.append(piece.data(), size);
  }
  has_ended_ = has_ended_ || size == 0 || errno != EAGAIN;
  return received_;
}

bool RawConnection::is_closed() {
  received();
  return has_ended_;
}

int RawConnection::status() const {
  std::string line = received_;
  if (line.empty()) {
    line = "HTTP/1.1 000";
    recv(socket_, line.data(), line.size(), MSG_PEEK | MSG_WAITALL);
  }
  return std::stoi(line.substr(line.find(' '), 4));
}

bool RawConnection::has_response() const {
  char first = 0;
  return !received_.empty() || recv(socket_, &first, 1, MSG_PEEK | MSG_DONTWAIT) > 0;
}

std::string request_head(const std::string& method_and_path, const std::string& key,
                         std::size_t body_bytes, const std::string& more) {
  return fmt::format("{} HTTP/1.1\r\nHost: test\r\nContent-Length: {}\r\n{}{}\r\n", method_and_path,
                     body_bytes, key.empty() ? "" : "Authorization: Bearer " + key + "\r\n", more);
}

}  // namespace ordercast::test
