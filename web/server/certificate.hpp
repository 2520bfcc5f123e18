#pragma once

#include <filesystem>
#include <memory>
#include <utility>

#include <boost/asio/ssl/context.hpp>

#include "web/server/http_server.hpp"

namespace ordercast {

// The server's certificate and key, as their files have them now.
class Certificate {
 public:
  // Throws unless the files hold a certificate and its key.
  explicit Certificate(TlsFiles files);

  std::shared_ptr<boost::asio::ssl::context> context() const { return context_; }
  // Keeps the old pair for as long as the files do not make a new one.
  void renew_if_changed();

 private:
  using Stamps = std::pair<std::filesystem::file_time_type, std::filesystem::file_time_type>;

  Stamps stamps() const;
  void load();

  TlsFiles files_;
  Stamps loaded_;
  std::shared_ptr<boost::asio::ssl::context> context_;
};

}  // namespace ordercast
