#pragma once

#include <deque>

#include "actors/core/request.hpp"
#include "tests/simulation/shop_model.hpp"
#include "tests/simulation/simulated_database.hpp"

namespace ordercast::test {

// Shoppers and clerks, who send each wish under one key until they have an answer, and sometimes
// again. Every reply is checked against the model.
class SimulatedClients {
 public:
  SimulatedClients(SimulatedDatabase& database, ShopModel& model)
      : database_(database), model_(model) {}

  Request new_wish();
  // A wish whose every request has failed, if there is one.
  std::optional<Request> retry();
  // Any wish, answered or not, if there is one.
  std::optional<Request> duplicate();

  // After the model has followed the event.
  void follow(const StoredEvent& event);

  std::size_t wish_count() const { return wishes_.size(); }
  bool are_all_answered() const;
  // What clerks have refunded of the order on top of what its own life sent back.
  std::int64_t goodwill_for(const std::string& order_id) const;

 private:
  enum class Deed { restock, place, pay, ship, cancel, take_back, refund };

  struct Wish {
    Deed deed;
    // Also its traceparent, by which its events are known.
    std::string key;
    std::string order_id;
    std::string payment_id;
    Units units;
    std::size_t variant;

    int requests_in_flight = 0;
    int effects = 0;
    // At some moment since it was first sent.
    bool could_be_refused = false;
    std::optional<Answer> answer;
  };

  Request request_for(Wish& wish);
  Command command_for(const Wish& wish);
  bool may_be_refused(const Wish& wish) const;
  void hear(Wish& wish, const Result& result);
  void check_acceptance(const Wish& wish, const Answer& answer);

  SimulatedDatabase& database_;
  ShopModel& model_;
  Fate& fate_ = database_.fate;
  std::deque<Wish> wishes_;
};

}  // namespace ordercast::test
