#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace ordercast::test {

// A client's socket, for what a well-behaved client would not do.
class RawConnection {
 public:
  // `url` is the service's, on an IPv4 address.
  explicit RawConnection(const std::string& url, std::string_view first_bytes = "");
  RawConnection(RawConnection&& other) noexcept
      : socket_(std::exchange(other.socket_, -1)), received_(std::move(other.received_)) {}
  ~RawConnection();

  // As much as the server takes before it closes.
  void send(std::string_view bytes) const;
  // All that has come so far; neither waits.
  const std::string& received();
  bool is_closed();

  // Waits for the first response to begin, and reads nothing of it. Zero if none comes.
  int status() const;
  bool has_response() const;

 private:
  int socket_;
  std::string received_;
  bool has_ended_ = false;
};

// The head of a request that declares a body of that size. `more` are whole header lines.
std::string request_head(const std::string& method_and_path, const std::string& key,
                         std::size_t body_bytes = 0, const std::string& more = "");

}  // namespace ordercast::test
