#include "web/inbound/inbound_routes.hpp"

#include <map>

#include "persistence/inbound/forms.hpp"
#include "web/http/page.hpp"
#include "web/inbound/inbound_json.hpp"
#include "web/webhooks/signature.hpp"

namespace ordercast {
namespace {

// What became of each event, in the order in which they were sent.
HttpResponse receipt_for(Database& database, const std::vector<InboundEvent>& events,
                         const std::vector<std::optional<std::int64_t>>& rows) {
  std::vector<std::int64_t> new_rows;
  for (const auto& row : rows) {
    if (row) new_rows.push_back(*row);
  }
  std::map<std::int64_t, InboundRecord> records;
  for (const InboundRecord& record : find_inbound(database, new_rows))
    records.emplace(record.id, record);

  Json::array_t data;
  bool any_waits = false;
  for (std::size_t i = 0; i < events.size(); ++i) {
    const InboundRecord* record = rows[i] ? &records.at(*rows[i]) : nullptr;
    any_waits |= record != nullptr && record->status == InboundStatus::waiting;
    data.push_back({{"event_id", events[i].event_id},
                    {"status", record != nullptr ? enum_name(record->status) : "duplicate"},
                    {"reason", record != nullptr ? to_form(record->reason) : Json()}});
  }
  HttpResponse response = list_response(data);
  response.status = any_waits ? 202 : 200;
  return response;
}

void take_events(Core& core, Inbox& inbox, const HttpRequest& http, Database& database,
                 const Respond& respond) {
  const std::string& name = *find_value(http.path, "name");
  const auto source = is_source_name(name) ? find_source(database, name) : std::nullopt;
  if (!source) throw not_found("inbound source");
  if (auto fault = signature_fault(source->secret, http.headers, http.body, system_time())) {
    throw Problem(401, "invalid_signature", std::move(*fault));
  }
  SchemaGate gate(database, http.body.size());
  std::vector<InboundEvent> events = read_inbound_events(parse_body(http.body), *source, gate);
  if (!core.is_writer()) throw Problem(503, "unavailable", "This process cannot write now.");
  auto rows = store_inbound(database, events, system_time());
  inbox.catch_up([events = std::move(events), rows = std::move(rows), respond](Database& own) {
    try {
      respond(receipt_for(own, events, rows));
    } catch (const std::exception&) {
      respond(response_to_current_exception());
    }
  });
}

}  // namespace

Routes inbound_routes(Core& core, Inbox& inbox, DatabasePool& pool) {
  return {{"POST", "/v1/inbound/{name}", std::nullopt,
           blocking_then(pool, std::bind_front(take_events, std::ref(core), std::ref(inbox)))}};
}

}  // namespace ordercast
