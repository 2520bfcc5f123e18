#pragma once

#include <map>
#include <string>

#include <nlohmann/json_fwd.hpp>

#include "persistence/outbox/stored_event.hpp"
#include "tests/simulation/fate.hpp"

namespace ordercast::test {

using Units = std::map<std::string, std::int64_t>;

enum class Stage { pending, confirmed, shipped, returned, ended };
enum class Funds { none, asked, authorized, paid };

// A second, much simpler shop, which uses none of the domain's rules. It follows the committed
// events as JSON and objects to any that a shop could not have.
class ShopModel {
 public:
  struct Stock {
    std::int64_t on_hand = 0;
    std::int64_t reserved = 0;
  };

  struct Order {
    Stage stage = Stage::pending;
    Funds funds = Funds::none;
    bool was_confirmed = false;
    Units wanted;
    Units held;
    std::int64_t units_to_restock = 0;
    std::int64_t total = 0;
    Time expires_at;
    std::string payment_id;

    bool may_ship() const { return stage == Stage::confirmed && funds >= Funds::authorized; }
    bool owes_nothing() const { return stage == Stage::ended || stage == Stage::returned; }
    // It has ended or been paid, and the stock is as that leaves it.
    bool is_at_rest() const;
  };

  explicit ShopModel(Fate& fate) : fate_(fate) {}

  void follow(const StoredEvent& event);

  std::map<std::string, Stock> stock;
  std::map<std::string, Order> orders;

 private:
  void follow_stock(const StoredEvent& event, const nlohmann::json& data);
  void follow_order(const StoredEvent& event, const nlohmann::json& data);
  void require(bool holds, const StoredEvent& event, const char* objection);

  Fate& fate_;
};

}  // namespace ordercast::test
