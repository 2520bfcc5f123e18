#include "tests/simulation/shop_model.hpp"

#include <nlohmann/json.hpp>

namespace ordercast::test {

bool ShopModel::Order::is_at_rest() const {
  if (stage == Stage::pending || units_to_restock != 0) return false;
  return stage == Stage::confirmed ? funds >= Funds::authorized : held.empty();
}

void ShopModel::require(bool holds, const StoredEvent& event, const char* objection) {
  fate_.require(holds, "event {}, {} of {}, {}", event.position, event.type, event.aggregate_id,
                objection);
}

void ShopModel::follow(const StoredEvent& event) {
  fate_.note(std::string(event.type));
  if (event.aggregate_type == "inventory")
    follow_stock(event, nlohmann::json::parse(event.payload));
  if (event.aggregate_type == "order") follow_order(event, nlohmann::json::parse(event.payload));
}

void ShopModel::follow_stock(const StoredEvent& event, const nlohmann::json& data) {
  const std::string sku(event.aggregate_id);
  auto& [on_hand, reserved] = stock[sku];
  if (event.type == "stock.adjusted") {
    on_hand += data["delta"].get<std::int64_t>();
  } else {
    Order& order = orders.at(data["order_id"]);
    const std::int64_t units = order.wanted.at(sku);
    const bool is_available = units <= on_hand - reserved;
    if (event.type == "stock.reservation_refused")
      return require(!is_available, event, "refuses what is there");
    if (event.type == "stock.reserved") {
      require(is_available, event, "oversells");
      require(order.held.emplace(sku, units).second && !order.was_confirmed, event,
              "reserves twice");
      reserved += units;
    } else if (event.type == "stock.returned") {
      require((order.units_to_restock -= units) >= 0, event, "restocks what did not come back");
      on_hand += units;
    } else {
      const bool ships = event.type == "stock.shipped";
      require(order.held.erase(sku) == 1, event, "takes what the order does not hold");
      require(order.stage > Stage::confirmed && ships == (order.stage != Stage::ended), event,
              "does not fit its order");
      reserved -= units;
      if (ships) on_hand -= units;
    }
  }
  require(data["on_hand"] == on_hand && data["reserved"] == reserved, event,
          "has the wrong levels");
}

void ShopModel::follow_order(const StoredEvent& event, const nlohmann::json& data) {
  Order& order = orders[std::string(event.aggregate_id)];
  const auto move = [&](bool may, Stage next) {
    require(may, event, "comes at the wrong stage");
    order.stage = next;
  };
  const std::string_view fact = event.type.substr(std::size("order"));
  if (fact == "placed") {
    for (const auto& line : data["lines"]) order.wanted[line["sku"]] = line["quantity"];
    order.total = data["total"];
    order.expires_at = parse_time(data["expires_at"].get<std::string>());
  } else if (fact == "confirmed") {
    move(order.stage == Stage::pending && order.held == order.wanted, Stage::confirmed);
    order.was_confirmed = true;
    if (event.aggregate_version <= std::ssize(data["holds"])) fate_.note("holds combined");
  } else if (fact == "rejected") {
    move(order.stage == Stage::pending, Stage::ended);
  } else if (fact == "cancelled") {
    move(order.stage == Stage::confirmed, Stage::ended);
  } else if (fact == "expired") {
    move(order.stage <= Stage::confirmed && order.funds <= Funds::asked &&
             event.time >= order.expires_at,
         Stage::ended);
  } else if (fact == "shipped") {
    move(order.may_ship(), Stage::shipped);
  } else if (fact == "returned") {
    move(order.stage == Stage::shipped, Stage::returned);
    for (const auto& [sku, units] : order.wanted) order.units_to_restock += units;
  } else if (fact == "payment_requested") {
    require(order.stage == Stage::confirmed && order.funds == Funds::none, event,
            "asks for money again");
    order.funds = Funds::asked;
    order.payment_id = data["payment_id"];
  } else if (fact == "payment_failed" || fact == "payment_voided") {
    order.funds = Funds::none;
  } else if (fact == "authorized" || fact == "paid") {
    require(order.stage != Stage::ended && order.funds != Funds::paid, event,
            "takes money that is not due");
    order.funds = fact == "paid" ? Funds::paid : Funds::authorized;
  }
}

}  // namespace ordercast::test
