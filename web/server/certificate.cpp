#include "web/server/certificate.hpp"

#include <fmt/core.h>

#include "persistence/system/log.hpp"

namespace ordercast {

Certificate::Certificate(TlsFiles files) : files_(std::move(files)) {
  if (files_.certificate.empty() || files_.key.empty()) {
    throw std::runtime_error("--tls-certificate-file and --tls-key-file go together");
  }
  load();
}

void Certificate::renew_if_changed() {
  if (stamps() == loaded_) return;
  try {
    load();
    spdlog::info("now serving the renewed certificate");
  } catch (const std::runtime_error& error) {
    spdlog::warn("still serving the old certificate: {}", error.what());
  }
}

Certificate::Stamps Certificate::stamps() const {
  std::error_code missing;
  return {std::filesystem::last_write_time(files_.certificate, missing),
          std::filesystem::last_write_time(files_.key, missing)};
}

void Certificate::load() {
  using boost::asio::ssl::context;
  loaded_ = stamps();
  auto fresh = std::make_shared<context>(context::tls_server);
  SSL_CTX* native = fresh->native_handle();
  SSL_CTX_set_min_proto_version(native, TLS1_2_VERSION);
  // Of TLS 1.2, only what has forward secrecy and authenticated encryption.
  SSL_CTX_set_cipher_list(native, "ECDHE+AESGCM:ECDHE+CHACHA20");
  // OpenSSL would otherwise ask the terminal for the passphrase of an encrypted key.
  SSL_CTX_set_default_passwd_cb(native, [](char*, int, int, void*) { return -1; });
  if (SSL_CTX_use_certificate_chain_file(native, files_.certificate.c_str()) != 1) {
    throw std::runtime_error(fmt::format(
        "--tls-certificate-file: cannot read a PEM certificate from {}", files_.certificate));
  }
  if (SSL_CTX_use_PrivateKey_file(native, files_.key.c_str(), SSL_FILETYPE_PEM) != 1 ||
      SSL_CTX_check_private_key(native) != 1) {
    // The value is not repeated, as it might be the key itself.
    throw std::runtime_error(
        "--tls-key-file must name a readable PEM file with the certificate's key, unencrypted");
  }
  context_ = std::move(fresh);
}

}  // namespace ordercast
