#include "web/client/address_rule.hpp"

#include <algorithm>
#include <charconv>

#include <boost/asio/ip/address.hpp>
#include <fmt/core.h>

#include "domain/values/invalid_value.hpp"

namespace ordercast {
namespace {

namespace ip = boost::asio::ip;
using Network = AddressRule::Network;
using AddressBytes = std::array<std::uint8_t, 16>;

constexpr int ipv4_offset_bits = 96;

std::optional<AddressBytes> parse_address(std::string_view text) {
  boost::system::error_code error;
  const ip::address address = ip::make_address(text, error);
  if (error) return std::nullopt;
  return (address.is_v4() ? make_address_v6(ip::v4_mapped, address.to_v4()) : address.to_v6())
      .to_bytes();
}

Network parse_network(std::string_view text) {
  const std::string_view host = text.substr(0, text.find('/'));
  const int offset = host.contains(':') ? 0 : ipv4_offset_bits;
  int bits = 128 - offset;
  bool is_valid = true;
  if (host.size() < text.size()) {
    const auto [end, error] = std::from_chars(host.end() + 1, text.end(), bits);
    is_valid = error == std::errc() && end == text.end() && bits >= 0 && bits + offset <= 128;
  }
  const std::optional<AddressBytes> address = parse_address(host);
  if (!address || !is_valid) throw InvalidValue("must be networks such as 10.0.0.0/8 or ::1/128");
  return {*address, bits + offset};
}

std::vector<Network> parse_networks(const std::vector<std::string>& texts) {
  std::vector<Network> networks;
  std::ranges::transform(texts, std::back_inserter(networks), parse_network);
  return networks;
}

bool is_in(const AddressBytes& address, const std::vector<Network>& networks) {
  return std::ranges::any_of(networks, [&](const Network& network) {
    for (int bit = 0; bit < network.prefix_bits; ++bit) {
      if (((address.at(bit / 8) ^ network.address.at(bit / 8)) & (0x80 >> bit % 8)) != 0)
        return false;
    }
    return true;
  });
}

// From IANA's registries of special-purpose addresses.
bool is_public(AddressBytes address) {
  static const auto translated = parse_networks({"64:ff9b::/96"});
  static const auto unicast = parse_networks({"0.0.0.0/0", "2000::/3"});
  static const auto special = parse_networks(
      {"0.0.0.0/8", "10.0.0.0/8", "100.64.0.0/10", "127.0.0.0/8", "169.254.0.0/16", "172.16.0.0/12",
       "192.0.0.0/24", "192.0.2.0/24", "192.168.0.0/16", "198.18.0.0/15", "198.51.100.0/24",
       "203.0.113.0/24", "224.0.0.0/3", "2001::/23", "2001:db8::/32", "2002::/16", "3fff::/20"});
  // A NAT64 gateway would pass the call on to the IPv4 address in the last four bytes.
  if (is_in(address, translated)) {
    std::copy_n(unicast.front().address.begin(), ipv4_offset_bits / 8, address.begin());
  }
  return is_in(address, unicast) && !is_in(address, special);
}

}  // namespace

AddressRule::AddressRule(const std::vector<std::string>& allowed_networks)
    : allowed_(parse_networks(allowed_networks)) {}

std::optional<std::string> AddressRule::objection_to(std::string_view host) const {
  const std::optional<AddressBytes> address = parse_address(host);
  if (!address || is_in(*address, allowed_) || is_public(*address)) return std::nullopt;
  return fmt::format("{} is not a public address; allow it with --allow-webhook-networks", host);
}

}  // namespace ordercast
