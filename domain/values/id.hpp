#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

namespace ordercast {

using Uuid = std::array<std::uint8_t, 16>;

Uuid parse_uuid(std::string_view text);
std::string format_uuid(const Uuid& uuid);

template <class Tag>
class Id {
 public:
  explicit Id(const Uuid& uuid) : uuid_(uuid) {}
  explicit Id(std::string_view text) : uuid_(parse_uuid(text)) {}

  std::string text() const { return format_uuid(uuid_); }
  auto operator<=>(const Id&) const = default;

 private:
  Uuid uuid_;
};

using OrderId = Id<struct OrderIdTag>;
using PaymentId = Id<struct PaymentIdTag>;
using EventId = Id<struct EventIdTag>;

}  // namespace ordercast
