#include "app/clients/printing_receiver.hpp"

#include "app/clients/printing.hpp"
#include "persistence/forms/json_tree.hpp"
#include "persistence/system/clock.hpp"
#include "persistence/system/log.hpp"
#include "web/http/fields.hpp"
#include "web/webhooks/signature.hpp"

namespace ordercast {
namespace {

Routes at_any_short_path(const Handler& handler) {
  constexpr std::size_t largest_batch_bytes = std::size_t{8} * 1024 * 1024;
  Routes routes;
  for (const char* path : {"/", "/{a}", "/{a}/{b}", "/{a}/{b}/{c}"}) {
    routes.push_back({"POST", path, std::nullopt, handler, largest_batch_bytes});
  }
  return routes;
}

}  // namespace

PrintingReceiver::PrintingReceiver(const std::string& address, bool prints_json)
    : prints_json_(prints_json),
      secret_(new_webhook_secret()),
      server_(address,
              at_any_short_path([this](const HttpRequest& request, const Respond& respond) {
                respond(receive(request));
              })) {}

void PrintingReceiver::trust(const std::function<std::string()>& obtain) {
  const std::lock_guard lock(mutex_);
  secret_ = obtain();
}

HttpResponse PrintingReceiver::receive(const HttpRequest& request) {
  const std::lock_guard lock(mutex_);
  if (auto fault = signature_fault(secret_, request.headers, request.body, system_time())) {
    spdlog::warn("refused a delivery: {}", *fault);
    throw Problem(401, "invalid_signature", std::move(*fault));
  }
  const Json body = parse_json(request.body);
  for (const Json& event : body.is_array() ? body : Json::array({body}))
    print_event(event, prints_json_);
  return {204};
}

}  // namespace ordercast
