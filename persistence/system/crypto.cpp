#include "persistence/system/crypto.hpp"

#include <array>
#include <charconv>
#include <iterator>
#include <memory>
#include <stdexcept>

#include <boost/algorithm/hex.hpp>
#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/rand.h>
#include <openssl/sha.h>

namespace ordercast {
namespace {

const unsigned char* input(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

unsigned char* output(std::string& bytes) {
  return reinterpret_cast<unsigned char*>(bytes.data());
}

// Fetched once: OpenSSL 3 otherwise looks the algorithm up, under a lock, on every use.
const EVP_MD* sha256_algorithm() {
  static const EVP_MD* const algorithm = EVP_MD_fetch(nullptr, "SHA256", nullptr);
  return algorithm;
}

void require_openssl(bool succeeded) {
  if (!succeeded) throw std::runtime_error("OpenSSL failed");
}

// Kept, because making one takes longer than signing a webhook.
EVP_MAC_CTX* hmac_context() {
  static EVP_MAC* const algorithm = EVP_MAC_fetch(nullptr, "HMAC", nullptr);
  thread_local const auto context = [] {
    std::unique_ptr<EVP_MAC_CTX, decltype(&EVP_MAC_CTX_free)> made(EVP_MAC_CTX_new(algorithm),
                                                                   EVP_MAC_CTX_free);
    std::string hash = "SHA256";
    const std::array settings{
        OSSL_PARAM_construct_utf8_string(OSSL_MAC_PARAM_DIGEST, hash.data(), 0),
        OSSL_PARAM_construct_end()};
    require_openssl(made && EVP_MAC_CTX_set_params(made.get(), settings.data()) == 1);
    return made;
  }();
  return context.get();
}

}  // namespace

std::string random_bytes(std::size_t count) {
  std::string bytes(count, '\0');
  require_openssl(RAND_bytes(output(bytes), int(count)) == 1);
  return bytes;
}

std::string sha256(std::string_view bytes) {
  std::string digest(SHA256_DIGEST_LENGTH, '\0');
  require_openssl(EVP_Digest(bytes.data(), bytes.size(), output(digest), nullptr,
                             sha256_algorithm(), nullptr) == 1);
  return digest;
}

std::string hmac_sha256(std::string_view key, std::string_view bytes) {
  std::string digest(SHA256_DIGEST_LENGTH, '\0');
  // To OpenSSL a null key means the last one.
  require_openssl(
      EVP_MAC_init(hmac_context(), input(key.empty() ? "" : key), key.size(), nullptr) == 1 &&
      EVP_MAC_update(hmac_context(), input(bytes), bytes.size()) == 1 &&
      EVP_MAC_final(hmac_context(), output(digest), nullptr, digest.size()) == 1);
  return digest;
}

bool equal_in_constant_time(std::string_view left, std::string_view right) {
  return left.size() == right.size() && CRYPTO_memcmp(input(left), input(right), left.size()) == 0;
}

std::string to_hex(std::string_view bytes) {
  std::string text(bytes.size() * 2, '\0');
  boost::algorithm::hex_lower(bytes.begin(), bytes.end(), text.begin());
  return text;
}

std::optional<std::string> from_hex(std::string_view text) {
  if (text.size() % 2 != 0) return std::nullopt;
  std::string bytes(text.size() / 2, '\0');
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    const char* pair = &text[2 * i];
    if (std::from_chars(pair, pair + 2, output(bytes)[i], 16).ptr != pair + 2) return std::nullopt;
  }
  return bytes;
}

std::string to_base64(std::string_view bytes) {
  std::string text(bytes.size() / 3 * 4 + 5, '\0');
  text.resize(EVP_EncodeBlock(output(text), input(bytes), int(bytes.size())));
  return text;
}

std::optional<std::string> from_base64(std::string_view text) {
  std::string bytes(text.size(), '\0');
  const int length = EVP_DecodeBlock(output(bytes), input(text), int(text.size()));
  // OpenSSL decodes the padding too, as zero bytes.
  const int padding = int(text.ends_with("==")) + int(text.ends_with('='));
  if (length < padding) return std::nullopt;
  bytes.resize(length - padding);
  return bytes;
}

}  // namespace ordercast
