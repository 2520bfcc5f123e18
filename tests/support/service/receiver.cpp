#include "tests/support/service/receiver.hpp"

#include <set>

namespace ordercast::test {

std::string Received::header(std::string_view name) const {
  return Response{.headers = request.headers}.header(name);
}

Receiver::Receiver(const std::string& address)
    : server_(address,
              {{"POST", "/hook", std::nullopt, std::bind_front(&Receiver::receive, this)}}) {}

void Receiver::receive(HttpRequest request, const Respond& respond) {
  const Json body = Json::parse(request.body);
  const std::lock_guard lock(mutex_);
  requests_.push_back({std::move(request),
                       body.is_array() ? body.get<std::vector<Json>>() : std::vector(1, body),
                       std::chrono::steady_clock::now(), 0});
  const std::optional<HttpResponse> response = behaviour_(requests_.back());
  if (!response) return void(hanging_.emplace_back(requests_.size() - 1, respond));
  requests_.back().status = response->status;
  respond(*response);
}

void Receiver::behave(Behaviour behaviour) {
  const std::lock_guard lock(mutex_);
  behaviour_ = std::move(behaviour);
}

void Receiver::answer_all_with(int status) {
  behave([status](const Received&) { return HttpResponse{status}; });
}

void Receiver::hang() {
  behave([](const Received&) { return std::nullopt; });
}

void Receiver::answer_hanging(int status) {
  const std::lock_guard lock(mutex_);
  for (const auto& [index, respond] : std::exchange(hanging_, {})) {
    requests_[index].status = status;
    respond({status});
  }
}

std::size_t Receiver::request_count() const {
  const std::lock_guard lock(mutex_);
  return requests_.size();
}

std::vector<Received> Receiver::requests() const {
  const std::lock_guard lock(mutex_);
  return requests_;
}

std::vector<Json> Receiver::accepted() const {
  const std::lock_guard lock(mutex_);
  std::vector<Json> events;
  for (const Received& each : requests_) {
    if (each.status / 100 == 2) events.append_range(each.events);
  }
  return events;
}

std::vector<std::string> Receiver::accepted_types(const std::string& key) const {
  std::vector<std::string> types;
  for (const Json& event : accepted()) {
    if (event["partitionkey"] == key) types.push_back(event["type"]);
  }
  return types;
}

bool Receiver::accepts(std::size_t distinct_events) const {
  std::set<std::string> ids;
  return eventually([&] {
           for (const Json& event : accepted()) ids.insert(event["id"].get<std::string>());
           return ids.size() >= distinct_events;
         }) &&
         ids.size() == distinct_events;
}

void Receiver::expect_first_arrivals_in_order() const {
  std::set<std::string> seen;
  std::map<std::string, std::string> newest;
  for (const Json& event : accepted()) {
    if (!seen.insert(event["id"].get<std::string>()).second) continue;
    const std::string sequence = event["sequence"];
    EXPECT_LT(std::exchange(newest[event["partitionkey"]], sequence), sequence);
  }
}

void WebhookTest::subscribe(const Json& settings) {
  Json body{{"url", receiver.url()}};
  body.update(settings);
  Response created = service.post("/v1/webhook-endpoints", body);
  if (created.status != 201) throw std::runtime_error("not registered: " + created.body.dump());
  path = "/v1/webhook-endpoints/" + created.id();
  secret = created.body["secret"];
}

void WebhookTest::adjust_skus(int count) const {
  for (int sku = 0; sku < count; ++sku) stock(std::to_string(sku), 1);
}

}  // namespace ordercast::test
