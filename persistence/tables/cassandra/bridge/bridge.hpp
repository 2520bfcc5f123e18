#pragma once

#include <cstddef>
#include <cstdint>

// The functions of src/lib.rs, whose structs these mirror. All block, and may be called from any
// threads at once. "Values" are the protocol's: each a big-endian length of four bytes and that
// many bytes, with -1 for null and -2 for unset.
namespace ordercast::tables::bridge {

template <class Item>
struct Span {
  const Item* items = nullptr;
  std::size_t size = 0;
};
using Bytes = Span<char>;

struct Driver;
struct Prepared;

// An empty text is one that was not given.
struct Settings {
  Span<Bytes> nodes;
  Bytes datacenter;
  Bytes user;
  Bytes password;
  Bytes ca_file;
  Bytes certificate_file;
  Bytes key_file;
  std::uint64_t timeout_ms = 0;
  bool tls = false;
};

struct Statement {
  const Prepared* prepared = nullptr;
  Bytes values;
};

// More than one statement is an unlogged batch. The levels are the protocol's numbers.
struct Request {
  Span<Statement> statements;
  Bytes paging_state;
  std::int32_t page_rows = 0;
  std::uint16_t consistency = 0;
  std::int16_t serial_consistency = 0;
  // The driver may send it to another node when a connection breaks.
  bool is_idempotent = false;
};

constexpr std::int32_t succeeded = -1;
constexpr std::int32_t unanswered = -2;

struct Answer {
  // One of the two above, or the protocol's error code.
  std::int32_t code;
  // Replicas, where the error counts them.
  std::int32_t required;
  std::int32_t alive;
  // The values of all rows, or the error's message.
  Bytes bytes;
  Bytes paging_state;
};

// Called on the caller's thread. The answer lasts as long as the call.
struct Reply {
  void (*listener)(void* context, std::size_t index, const Answer& answer) noexcept;
  void* context;
};

extern "C" {

// Null in a build without the bridge.
Driver* cql_open(std::size_t threads);
void cql_close(Driver* driver);
// Fails every call that waits, and all later ones.
void cql_interrupt(const Driver* driver);

// Replaces the driver's connections, and answers with the data centre of each node.
void cql_connect(const Driver* driver, const Settings* settings, Reply reply);
// Runs a statement without values, and waits until the nodes agree on the schema.
void cql_define(const Driver* driver, Bytes cql, Reply reply);
// Replies only when it returns null. A prepared statement outlasts the connections.
Prepared* cql_prepare(const Driver* driver, Bytes cql, std::uint64_t timeout_ms, Reply reply);
void cql_forget(Prepared* prepared);
// Begins no further request once one has failed. An index past the last is a failure of them all.
void cql_execute(const Driver* driver, Span<Request> requests, std::size_t at_once, Reply reply);
}

}  // namespace ordercast::tables::bridge
