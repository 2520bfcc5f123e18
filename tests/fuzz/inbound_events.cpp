#include "tests/fuzz/target.hpp"
#include "tests/support/test_database.hpp"
#include "web/inbound/inbound_json.hpp"

namespace ordercast::fuzz {
namespace {

void map_inbound_events(std::string_view text) {
  const InboundSource source{
      "partner",
      "",
      {"payment.settled", "payment.failed", "stock.received", "stock.counted", "parcel.delivered"}};
  const Json body = parse_body(text);
  static Database database(test::migrated_database());
  SchemaGate gate(database, text.size());
  check(read_inbound_events(body, source, gate).size() == (body.is_array() ? body.size() : 1),
        "every event is taken or none");
}

const Target inbound_events(
    "inbound_events",
    {R"({"specversion":"1.0","source":"/p","id":"1","type":"payment.settled","data":)"
     R"({"order_id":"0190a1b2-c3d4-7e5f-8a6b-7c8d9e0f1a2b","currency":"USD","amount":1}})",
     R"([{"specversion":"1.0","source":"/p","id":"2","type":"stock.received","sequence":"7",)"
     R"("time":"2026-01-01T00:00:00+01:00","data":{"sku":"mug","quantity":1,"location":"a"}}])"},
    map_inbound_events);

}  // namespace
}  // namespace ordercast::fuzz
