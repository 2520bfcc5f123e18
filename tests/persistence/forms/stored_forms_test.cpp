#include "persistence/forms/stored_forms.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace ordercast::test {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

std::string order_with(std::string_view metadata) {
  return fmt::format(
      R"({{"id":"01a2fc31-45a5-7ca3-a7cc-5f106c1c66ac","customer_id":"c\"1","currency":"USD",)"
      R"("lines":[{{"id":1,"sku":"é","quantity":1,"unit_price":9007199254740991,"discount":0,)"
      R"("tax":0}}],"progress":[{{"shipped":0,"cancelled":0,"returned":0}}],"shipping_amount":0,)"
      R"("total":9007199254740991,"placed_at":"2027-01-09T20:43:37.258254Z","status":"confirmed",)"
      R"("holds":[],"payment_status":"unpaid","refunded":0,"metadata":{}}})",
      metadata);
}

TEST(StoredForms, KeepEveryMetadataThatARequestCanHold) {
  constexpr std::size_t arrays = limits::json_depth - 2;
  for (const std::string& value :
       {std::string(arrays, '[') + std::string(arrays, ']'),
        std::string("[1.7976931348623157e+308,5e-324,-0.0,18446744073709551615,true,null]"),
        std::string(R"({"":"\u0001\\\"😀"})")}) {
    const std::string stored = order_with(R"({"a":)" + value + '}');
    EXPECT_EQ(nlohmann::json::parse(encode_state(decode_state(kind_of<Order>, stored))),
              nlohmann::json::parse(stored));
  }
}

TEST(StoredForms, NameTheirDamage) {
  const auto reading = [](std::string_view levels) {
    return [levels] {
      decode_state(kind_of<InventoryItem>,
                   fmt::format(R"({{"sku":"A","locations":[{{"location":"x",{}}}]}})", levels));
    };
  };
  EXPECT_NO_THROW(reading(R"("on_hand":2,"reserved":1)")());
  for (const auto& [levels, message] :
       {std::pair{R"("on_hand":2)", "lacks 'reserved'"},
        std::pair{R"("on_hand":2.5,"reserved":1)", "no whole number at 'on_hand'"},
        std::pair{R"("on_hand":9223372036854775808,"reserved":1)", "no whole number at 'on_hand'"},
        std::pair{R"("on_hand":"2","reserved":1)", "wrong type at 'on_hand'"},
        std::pair{R"("on_hand":2,)", "not JSON"}}) {
    EXPECT_THAT(reading(levels), ThrowsMessage<std::runtime_error>(HasSubstr(message)));
  }
}

}  // namespace
}  // namespace ordercast::test
