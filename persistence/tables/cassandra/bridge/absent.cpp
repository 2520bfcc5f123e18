// What a build without the bridge links instead. It gives no driver, so nothing else is called.
#ifndef ORDERCAST_CASSANDRA

#include "persistence/tables/cassandra/bridge/bridge.hpp"

namespace ordercast::tables::bridge {

Driver* cql_open(std::size_t) {
  return nullptr;
}
void cql_close(Driver*) {}
void cql_interrupt(const Driver*) {}
void cql_connect(const Driver*, const Settings*, Reply) {}
void cql_define(const Driver*, Bytes, Reply) {}
Prepared* cql_prepare(const Driver*, Bytes, std::uint64_t, Reply) {
  return nullptr;
}
void cql_forget(Prepared*) {}
void cql_execute(const Driver*, Span<Request>, std::size_t, Reply) {}

}  // namespace ordercast::tables::bridge

#endif
