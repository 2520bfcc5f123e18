#include "persistence/tables/postgres/row_bytes.hpp"

#include <bit>

#include <boost/endian/arithmetic.hpp>

#include "persistence/system/crypto.hpp"
#include "persistence/tables/table_store.hpp"

namespace ordercast::tables {
namespace {

using BucketHour = boost::endian::big_int32_t;
using Microseconds = boost::endian::big_int64_t;
// A cell starts with its column, shifted past these flags. A time that repeats the one of the
// cell before is left out, as are an absent qualifier and a tombstone's value.
using CellHead = boost::endian::big_uint16_t;
constexpr unsigned has_written = 1;
constexpr unsigned has_expires = 2;
constexpr unsigned has_qualifier = 4;
constexpr unsigned has_value = 8;
constexpr unsigned flag_bits = 4;
static_assert(limits::table_columns - whole_row < (1U << (16 - flag_bits)));

// A length is one byte, or this byte and three more.
constexpr std::uint8_t long_length = 0xff;
using LongLength = boost::endian::big_uint24_t;

template <class Number>
void put(std::string& bytes, Number number) {
  bytes.append(std::bit_cast<std::array<char, sizeof(Number)>>(number).data(), sizeof(Number));
}

void put_text(std::string& bytes, std::string_view text) {
  bytes += static_cast<char>(std::min<std::size_t>(text.size(), long_length));
  if (text.size() >= long_length) put(bytes, LongLength(text.size()));
  bytes += text;
}

std::string_view take(std::string_view& bytes, std::size_t count) {
  if (count > bytes.size()) throw std::runtime_error("a stored wide row is cut short");
  const std::string_view taken = bytes.substr(0, count);
  bytes.remove_prefix(count);
  return taken;
}

template <class Number>
Number take(std::string_view& bytes) {
  std::array<char, sizeof(Number)> raw{};
  take(bytes, raw.size()).copy(raw.data(), raw.size());
  return std::bit_cast<Number>(raw);
}

std::string_view take_text(std::string_view& bytes) {
  const auto length = take<std::uint8_t>(bytes);
  return take(bytes, length == long_length ? take<LongLength>(bytes).value() : length);
}

std::size_t stored_size(const Cells& cells) {
  std::string bytes;
  append_cells(bytes, cells);
  return bytes.size();
}

}  // namespace

void append_partition(std::string& bytes, const Partition& partition) {
  const auto hour = floor<std::chrono::hours>(partition.bucket).time_since_epoch().count();
  put(bytes, BucketHour(static_cast<std::int32_t>(hour)));
  bytes += partition.key;
  bytes += static_cast<char>(partition.shard);
}

std::string partition_bytes(const Partition& partition) {
  std::string bytes;
  append_partition(bytes, partition);
  return bytes;
}

Partition partition_from(std::string_view bytes) {
  const Time bucket(std::chrono::hours(take<BucketHour>(bytes).value()));
  const std::string_view key = take(bytes, bytes.size() - 1);
  return {bucket, std::string(key), take<std::uint8_t>(bytes)};
}

void append_cells(std::string& bytes, const Cells& cells) {
  Time written;
  Time expires = never;
  for (const Cell& cell : cells) {
    const unsigned flags =
        (std::exchange(written, cell.written) != cell.written ? has_written : 0) |
        (std::exchange(expires, cell.expires) != cell.expires ? has_expires : 0) |
        (cell.qualifier.empty() ? 0 : has_qualifier) | (cell.value ? has_value : 0);
    put(bytes, CellHead((cell.column - whole_row) << flag_bits | flags));
    if ((flags & has_written) != 0) put(bytes, Microseconds(written.time_since_epoch().count()));
    if ((flags & has_expires) != 0) put(bytes, Microseconds(expires.time_since_epoch().count()));
    if ((flags & has_qualifier) != 0) put_text(bytes, cell.qualifier);
    if (cell.value) put_text(bytes, *cell.value);
  }
}

Cells cells_from(std::string_view bytes) {
  Cells cells;
  Time written;
  Time expires = never;
  while (!bytes.empty()) {
    const unsigned head = take<CellHead>(bytes);
    if ((head & has_written) != 0) written = Time(Time::duration(take<Microseconds>(bytes)));
    if ((head & has_expires) != 0) expires = Time(Time::duration(take<Microseconds>(bytes)));
    Cell& cell = cells.emplace_back();
    cell.column = static_cast<int>(head >> flag_bits) + whole_row;
    cell.written = written;
    cell.expires = expires;
    if ((head & has_qualifier) != 0) cell.qualifier = take_text(bytes);
    if ((head & has_value) != 0) cell.value = take_text(bytes);
  }
  return cells;
}

void require_room(const Schema& schema, const StoredRow& row, const Cells& before) {
  if (size_in_bytes(row) > limits::stored_row_bytes &&
      stored_size(row.cells) > std::max(limits::stored_row_bytes, stored_size(before))) {
    throw RowTooLarge(schema, row);
  }
}

std::string to_bytea(std::string_view bytes) {
  return "\\x" + to_hex(bytes);
}

}  // namespace ordercast::tables
