#include "persistence/system/new_uuid.hpp"

#include <chrono>
#include <random>

#include <boost/endian/conversion.hpp>

#include "persistence/system/crypto.hpp"

namespace ordercast {

Uuid new_uuid() {
  thread_local std::mt19937_64 random = [] {
    const std::string entropy = random_bytes(32);
    std::seed_seq seed(entropy.begin(), entropy.end());
    return std::mt19937_64(seed);
  }();
  const std::uint64_t nanoseconds =
      std::chrono::system_clock::now().time_since_epoch() / std::chrono::nanoseconds(1);
  const std::uint64_t milliseconds = nanoseconds / 1'000'000;
  // RFC 9562, method 3: twelve bits hold the fraction of the millisecond.
  const std::uint64_t fraction = nanoseconds % 1'000'000 * 4096 / 1'000'000;
  constexpr std::uint64_t version = 0x7000;
  constexpr std::uint64_t variant = std::uint64_t{1} << 63;

  Uuid uuid{};
  boost::endian::store_big_u64(uuid.data(), milliseconds << 16 | version | fraction);
  boost::endian::store_big_u64(uuid.data() + 8, variant | random() >> 2);
  return uuid;
}

std::optional<Time> time_of_uuid(const Uuid& uuid) {
  const std::uint64_t bits = boost::endian::load_big_u64(uuid.data());
  if ((bits & 0xf000) != 0x7000) return std::nullopt;
  return Time(Time::duration((bits >> 16) * 1000 + (bits & 0xfff) * 1000 / 4096));
}

Uuid first_uuid_at(Time time) {
  const std::int64_t milliseconds = time.time_since_epoch() / std::chrono::milliseconds(1);
  Uuid uuid{};
  boost::endian::store_big_u48(uuid.data(), milliseconds < 0 ? 0 : milliseconds);
  return uuid;
}

}  // namespace ordercast
