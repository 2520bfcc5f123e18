#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ordercast {

// Which addresses ordercast may call: those of the public internet, and those that the operator
// has allowed. Whoever can register a URL must not reach the network behind the firewall with it.
class AddressRule {
 public:
  // Each is a CIDR block or one address. Throws InvalidValue for anything else.
  explicit AddressRule(const std::vector<std::string>& allowed_networks = {});
  static AddressRule allowing_everything() { return AddressRule({"::/0"}); }

  // Why `host` may not be called. None if it may, or if it is a name and not an address.
  std::optional<std::string> objection_to(std::string_view host) const;

  // IPv4 is held in its IPv6-mapped form.
  struct Network {
    std::array<std::uint8_t, 16> address;
    int prefix_bits;
  };

 private:
  std::vector<Network> allowed_;
};

}  // namespace ordercast
