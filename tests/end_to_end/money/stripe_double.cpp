#include "tests/end_to_end/money/stripe_double.hpp"

#include <boost/url/parse_query.hpp>
#include <fmt/core.h>

namespace ordercast::test {
namespace {

HttpResponse stripe_error(int status, const std::string& type, const std::string& code) {
  return {status, Json{{"error", {{"type", type}, {"code", code}}}}.dump()};
}

HttpResponse invalid_request(const std::string& code) {
  return stripe_error(400, "invalid_request_error", code);
}

Routes stripe_paths(const Handler& handler) {
  Routes routes;
  for (const char* path : {"/v1/{kind}", "/v1/{kind}/{id}", "/v1/{kind}/{id}/{action}"}) {
    for (const char* method : {"GET", "POST"})
      routes.push_back({method, path, std::nullopt, handler});
  }
  return routes;
}

}  // namespace

StripeDouble::StripeDouble()
    : server_("127.0.0.1:0", stripe_paths(std::bind_front(&StripeDouble::receive, this))) {}

void StripeDouble::receive(const HttpRequest& request, const Respond& respond) {
  const std::lock_guard lock(mutex_);
  requests_.push_back(request);
  if (is_down_) return respond({503, "down"});
  if (*find_value(request.headers, "Authorization") != std::string("Bearer ") + secret_key) {
    return respond(stripe_error(401, "invalid_request_error", "api_key_invalid"));
  }
  if (request.method == "GET") return respond(read(request));

  std::optional<Fault> fault;
  std::erase_if(faults_, [&](const auto& each) {
    if (request.target.ends_with(each.first)) fault = each.second;
    return request.target.ends_with(each.first);
  });
  if (fault == Fault::rate_limit)
    return respond(stripe_error(429, "invalid_request_error", "rate_limit"));
  const auto [stored, is_new] =
      results_.try_emplace(*find_value(request.headers, "Idempotency-Key"));
  auto& [asked, result] = stored->second;
  if (is_new) stored->second = {request.target + request.body, write(request)};
  if (asked != request.target + request.body)
    return respond(stripe_error(400, "idempotency_error", ""));
  if (fault == Fault::fail_after_effect) result = stripe_error(500, "api_error", "");
  if (fault == Fault::hold_reply) return void(held_.emplace_back(std::bind_front(respond, result)));
  respond(fault == Fault::lose_reply ? HttpResponse{504, "lost"} : result);
}

HttpResponse StripeDouble::read(const HttpRequest& request) const {
  if (const std::string* id = find_value(request.path, "id")) return {200, object(*id).dump()};
  // Pages are short, so that a client has to follow them.
  constexpr std::size_t page_size = 2;
  const std::string* after = find_value(request.query, "starting_after");
  Json data = Json::array();
  for (const Json& each :
       objects(*find_value(request.path, "kind") == "refunds" ? "refund" : "dispute")) {
    if (each["payment_intent"] == *find_value(request.query, "payment_intent") &&
        (after == nullptr || each["id"] < *after)) {
      data.insert(data.begin(), each);
    }
  }
  const bool has_more = data.size() > page_size;
  if (has_more) data.erase(data.begin() + page_size, data.end());
  return {200, Json{{"object", "list"}, {"data", data}, {"has_more", has_more}}.dump()};
}

HttpResponse StripeDouble::write(const HttpRequest& request) {
  Form form;
  const auto fields = boost::urls::parse_query(request.body).value();
  for (const auto& field : fields) form[field.key.decode()] = field.value.decode();
  if (const std::string* id = find_value(request.path, "id")) {
    return act_on(objects_.at(*id), *find_value(request.path, "action"), form);
  }
  const std::int64_t amount = std::stoll(form.at("amount"));
  if (*find_value(request.path, "kind") == "refunds") {
    return add_refund(form.at("payment_intent"), amount,
                      {{"ordercast_call", form.at("metadata[ordercast_call]")}});
  }
  if (amount < 50) return invalid_request("amount_too_small");
  return {200, add("payment_intent", {{"amount", amount},
                                      {"amount_received", 0},
                                      {"currency", form.at("currency")},
                                      {"payment_method", form.at("payment_method")},
                                      {"capture_method", form.at("capture_method")},
                                      {"client_secret", "only-for-the-customer"},
                                      {"latest_charge", nullptr},
                                      {"status", "requires_confirmation"}})
                   .dump()};
}

HttpResponse StripeDouble::act_on(Json& intent, const std::string& action, const Form& form) {
  const std::string status = intent["status"];
  if (action == "confirm" && status == "requires_confirmation") {
    if (intent["payment_method"] == "pm_3ds") {
      change(intent, "requires_action");
    } else {
      authenticate(intent["id"], intent["payment_method"] == "pm_ok");
    }
    if (intent["status"] == "requires_payment_method")
      return stripe_error(402, "card_error", "card_declined");
  } else if (action == "capture" && status == "requires_capture") {
    intent["amount_received"] = std::stoll(form.at("amount_to_capture"));
    change(intent, "succeeded");
  } else if (action == "cancel" && status.starts_with("requires_")) {
    change(intent, "canceled");
  } else {
    return invalid_request("payment_intent_unexpected_state");
  }
  return {200, intent.dump()};
}

HttpResponse StripeDouble::add_refund(const std::string& intent, std::int64_t amount,
                                      const Json& metadata) {
  std::int64_t left = object(intent)["amount_received"];
  for (const Json& refund : objects("refund")) {
    if (refund["payment_intent"] == intent && refund["status"] != "failed")
      left -= refund["amount"].get<std::int64_t>();
  }
  if (amount > left) return invalid_request("charge_already_refunded");
  Json& refund =
      add("refund", {{"payment_intent", intent}, {"amount", amount}, {"metadata", metadata}});
  change(refund, "succeeded");
  return {200, refund.dump()};
}

void StripeDouble::charge(Json& intent) {
  const auto lapses = std::chrono::system_clock::now() + authorization_life_;
  intent["latest_charge"]["payment_method_details"]["card"]["capture_before"] =
      std::chrono::system_clock::to_time_t(lapses);
  intent["last_payment_error"] = nullptr;
  if (intent["capture_method"] == "manual") return change(intent, "requires_capture");
  intent["amount_received"] = intent["amount"];
  change(intent, "succeeded");
}

Json& StripeDouble::add(const std::string& kind, Json object) {
  const std::string id = fmt::format("{}_{:06}", kind, objects_.size());
  object.update({{"id", id}, {"object", kind}});
  return objects_[id] = std::move(object);
}

void StripeDouble::change(Json& object, const std::string& status) {
  object["status"] = status;
  events_.push_back({{"id", fmt::format("evt_{}", events_.size())},
                     {"type", object["object"].get<std::string>() + '.' + status},
                     {"data", {{"object", object}}}});
}

void StripeDouble::inject(const std::string& path_end, Fault fault) {
  const std::lock_guard lock(mutex_);
  faults_[path_end] = fault;
}

void StripeDouble::release_replies() {
  const std::lock_guard lock(mutex_);
  for (const auto& send : std::exchange(held_, {})) send();
}

void StripeDouble::set_down(bool is_down) {
  const std::lock_guard lock(mutex_);
  is_down_ = is_down;
}

void StripeDouble::forget_idempotency_keys() {
  const std::lock_guard lock(mutex_);
  results_.clear();
}

void StripeDouble::let_authorizations_last(std::chrono::seconds time) {
  const std::lock_guard lock(mutex_);
  authorization_life_ = time;
}

void StripeDouble::authenticate(const std::string& intent, bool succeeds) {
  const std::lock_guard lock(mutex_);
  Json& stored = objects_.at(intent);
  if (succeeds) return charge(stored);
  stored["last_payment_error"] = {{"code", "card_declined"}};
  change(stored, "requires_payment_method");
}

std::string StripeDouble::refund_in_dashboard(const std::string& intent, std::int64_t amount) {
  const std::lock_guard lock(mutex_);
  return Json::parse(add_refund(intent, amount, Json::object()).body).at("id");
}

std::string StripeDouble::open_dispute(const std::string& intent) {
  const std::lock_guard lock(mutex_);
  Json& dispute = add("dispute", {{"payment_intent", intent},
                                  {"amount", object(intent)["amount_received"]},
                                  {"reason", "fraudulent"}});
  change(dispute, "needs_response");
  return dispute["id"];
}

void StripeDouble::set_status(const std::string& id, const std::string& status) {
  const std::lock_guard lock(mutex_);
  change(objects_.at(id), status);
}

Json StripeDouble::object(const std::string& id) const {
  const std::lock_guard lock(mutex_);
  return objects_.at(id);
}

std::vector<Json> StripeDouble::objects(const std::string& kind) const {
  const std::lock_guard lock(mutex_);
  std::vector<Json> found;
  for (const auto& [id, each] : objects_) {
    if (each["object"] == kind) found.push_back(each);
  }
  return found;
}

std::vector<Json> StripeDouble::events() const {
  const std::lock_guard lock(mutex_);
  return events_;
}

std::vector<HttpRequest> StripeDouble::requests() const {
  const std::lock_guard lock(mutex_);
  return requests_;
}

}  // namespace ordercast::test
