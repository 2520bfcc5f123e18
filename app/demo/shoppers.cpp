#include "app/demo/shoppers.hpp"

#include <array>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace ordercast::demo {
namespace {

using namespace std::chrono_literals;
using Json = nlohmann::json;

struct Product {
  std::string sku;
  int price;
};

const std::array<Product, 8> products{{{"mug", 1250},
                                       {"teapot", 3900},
                                       {"kettle", 6400},
                                       {"tea-assam", 780},
                                       {"tea-sencha", 1120},
                                       {"strainer", 590},
                                       {"tray-oak", 2800},
                                       {"cosy", 1650}}};
const Product on_sale{"teapot-limited", 8900};
constexpr int units_on_sale = 200;

Json line_of(const Product& product, std::size_t quantity) {
  return {{"sku", product.sku}, {"quantity", quantity}, {"unit_price", product.price}};
}

std::string adjustments_of(const Product& product) {
  return "/v1/stock/" + product.sku + "/adjustments";
}

Json delivery_of(std::size_t units, const char* location = "north") {
  return {{"delta", units}, {"location", location}, {"reason", "received"}};
}

}  // namespace

Shoppers::Shoppers(Tour& tour) : tour_(tour) {
  for (const Product& product : products) {
    tour_.call("POST", adjustments_of(product), delivery_of(60 + below(60)));
    tour_.call("POST", adjustments_of(product), delivery_of(20 + below(40), "south"));
    tour_.call("PUT", "/v1/stock/" + product.sku + "/policy", {{"low_stock_threshold", 25}});
  }
  Json declined = everyday_basket();
  declined["hold_seconds"] = 3600;
  check_out(declined, Fate::is_declined,
            "Order A-1001's card was declined. See what it waits for:");
  check_out(basket({line_of(products[0], 2), line_of(products[1], 1)}), Fate::gets_a_parcel);
}

void Shoppers::act(Moment now) {
  run_flash_sale(now % round_length);
  if (now % 2s == 0s) {
    const Product& next = products.at(now / 2s % products.size());
    tour_.post(adjustments_of(next), delivery_of(6 + below(8)));
  }
  if (below(10) >= 3) return;
  constexpr std::array mishaps{Fate::walks_away, Fate::is_declined, Fate::pays_slowly,
                               Fate::changes_mind};
  const std::size_t lot = below(20);
  check_out(everyday_basket(), lot < mishaps.size() ? mishaps.at(lot) : Fate::gets_a_parcel);
}

void Shoppers::run_flash_sale(Moment in_round) {
  constexpr Moment start = 15s;
  constexpr Moment length = 12s;
  if (in_round == start - 1s) tour_.post(adjustments_of(on_sale), delivery_of(units_on_sale));
  if (in_round == start) {
    tour_.tell(fmt::format("A flash sale: a crowd wants {} teapots, and no more will be sold.",
                           units_on_sale),
               "/stock/" + on_sale.sku);
  }
  if (in_round < start || in_round >= start + length) return;
  // The crowd thins out as the sale goes on.
  const auto most = static_cast<std::size_t>(2 + (start + length - in_round) / 2s);
  for (std::size_t crowd = 1 + below(most); crowd > 0; --crowd) {
    check_out(basket(Json::array({line_of(on_sale, 1)})), Fate::gets_a_parcel);
  }
}

Json Shoppers::basket(Json lines) {
  const std::size_t number = 100 + below(100);
  const std::string customer = fmt::format("customer-{}", number);
  return {{"customer_id", customer},
          {"reference", fmt::format("A-{}", ++last_reference_)},
          {"currency", "EUR"},
          {"hold_seconds", 30},
          {"shipping_amount", 450},
          {"contact",
           {{"email", customer + "@example.com"}, {"phone", fmt::format("+12025550{}", number)}}},
          {"lines", std::move(lines)}};
}

Json Shoppers::everyday_basket() {
  const std::size_t first = below(products.size());
  Json lines = Json::array({line_of(products.at(first), 1 + below(2))});
  if (below(3) == 0) lines.push_back(line_of(products.at((first + 3) % products.size()), 1));
  return basket(std::move(lines));
}

// The steps run on the client's thread, maybe after this object is gone.
void Shoppers::check_out(const Json& order, Fate fate, const std::string& news) {
  tour_.post("/v1/orders", order, [&tour = tour_, fate, news](int status, const Json& placed) {
    if (status != 201 || fate == Fate::walks_away) return;
    const std::string page = "/orders/" + placed.at("id").get<std::string>();
    Json payment{{"provider", "sandbox"}, {"payment_method", "ok"}};
    if (fate == Fate::is_declined) payment["payment_method"] = "declined";
    if (fate == Fate::pays_slowly) payment["payment_method"] = "slow";
    const auto after_paying = [&tour, fate, news, page](int paid, const Json&) {
      if (!news.empty()) tour.tell(news, page);
      if (paid != 201) return;
      if (fate == Fate::changes_mind) {
        return tour.post("/v1" + page + "/cancellations", {{"reason", "changed their mind"}});
      }
      tour.post("/v1" + page + "/shipments",
                {{"carrier", "Post"}, {"tracking_number", page.substr(page.size() - 12)}});
    };
    tour.post("/v1" + page + "/payments", payment, after_paying);
  });
}

}  // namespace ordercast::demo
