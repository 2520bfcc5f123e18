#include "app/service/service.hpp"

#include "actors/ledger/bookkeeper.hpp"
#include "actors/subscribers/notifier.hpp"
#include "app/service/read_setting.hpp"
#include "app/service/retention_sweeper.hpp"
#include "app/service/tail_trimmer.hpp"
#include "app/service/template_files.hpp"
#include "persistence/outbox/outbox.hpp"
#include "persistence/registry/event_contracts.hpp"
#include "web/api/api.hpp"
#include "web/console/console_routes.hpp"
#include "web/events/event_routes.hpp"
#include "web/http/openapi.hpp"
#include "web/inbound/inbound_routes.hpp"
#include "web/inspection/inspection_api.hpp"
#include "web/providers/sandbox_gateway.hpp"
#include "web/providers/stripe_routes.hpp"
#include "web/registry/registry_api.hpp"
#include "web/server/http_server.hpp"
#include "web/spreadsheets/stock_importer.hpp"
#include "web/tables/table_api.hpp"
#include "web/webhooks/webhook_api.hpp"

namespace ordercast {
namespace {

constexpr std::size_t query_threads = 4;
constexpr std::size_t inbound_threads = 2;

std::shared_ptr<StripeGateway> stripe_for(const StripeSettings& settings) {
  return settings.secret_key.empty() ? nullptr : std::make_shared<StripeGateway>(settings);
}

PaymentGateways gateways_for(const ServiceSettings& settings, EventLoop& loop,
                             const std::shared_ptr<StripeGateway>& stripe) {
  PaymentGateways gateways;
  if (stripe) gateways[Provider::stripe] = stripe;
  if (settings.sandbox_payments)
    gateways[Provider::sandbox] = std::make_shared<SandboxGateway>(loop);
  return gateways;
}

// Registers their contracts, and returns their CloudEvents source.
std::string prepare_events(const Storage& storage) {
  Database database(storage.url());
  schemas::register_shipped_contracts(database);
  return outbox_source(database);
}

Routes join(std::vector<Routes> groups) {
  Routes all;
  for (Routes& group : groups) std::ranges::move(group, std::back_inserter(all));
  return with_openapi(std::move(all), ORDERCAST_VERSION);
}

}  // namespace

// Each member may use those above it, and is stopped before them.
struct Service::Rooms {
  explicit Rooms(ServiceSettings given) : settings(std::move(given)) {}

  ServiceSettings settings;
  AddressRule address_rule = read_setting(
      "--allow-webhook-networks", [&] { return AddressRule(settings.allow_webhook_networks); });
  MessageTemplates templates = read_templates(settings.notification_templates);
  std::shared_ptr<Vitals> vitals = std::make_shared<Vitals>();
  tables::WideTables wide_tables{system_time, settings.cassandra.checked()};
  ActorRuntime runtime;
  EventLoop loop;
  std::shared_ptr<StripeGateway> stripe = stripe_for(settings.stripe);
  HttpServer server{loop, settings.listen, settings.tls};
  Storage storage{settings.storage, Storage::Purpose::serve};
  std::string source = prepare_events(storage);
  RetentionSweeper retention{storage.url(), settings.event_retention_days};
  OutboxTail tail;
  Core core{
      runtime, tail, {storage.url(), system_time, gateways_for(settings, loop, stripe), vitals}};
  EventStreams streams{loop, tail, storage.url(), source};
  DatabasePool pool{storage.url(), query_threads};
  Api api{core, pool, settings.sandbox_payments, stripe != nullptr};
  StockImporter importer{core, storage.url()};
  Subscriber ledger{runtime, tail, bookkeeper(storage.url())};
  tables::TableApi table_api{runtime, tail, wide_tables, storage.url()};
  HttpTransport transport{source, address_rule, settings.webhook_ca_file};
  Relay relay{runtime, tail, open_relay_storage(wide_tables, storage.url()), transport, *vitals};
  Subscriber notifications{runtime, tail, notifier(core, storage.url(), templates)};
  Inbox inbox{runtime, core, storage.url()};
  DatabasePool inbound_pool{storage.url(), inbound_threads};
  DatabasePool webhook_pool{storage.url(), 1};
  WebhookApi webhook_api{relay, transport, table_api, webhook_pool};
  RegistryApi registry{relay, storage.url(), source, ORDERCAST_VERSION};
  Monitor monitor{runtime, core, *vitals, wide_tables, storage.url()};
  InspectionApi inspection{monitor, table_api, storage.url(), ORDERCAST_VERSION};
  Routes routes = join({
      order_routes(api),
      payment_routes(api),
      stripe_routes(api, stripe.get()),
      stock_routes(api),
      importer.routes(),
      back_office_routes(api),
      event_routes(pool, streams, source),
      endpoint_routes(webhook_api),
      delivery_routes(webhook_api),
      inbound_routes(core, inbox, inbound_pool),
      source_routes(pool),
      operation_routes(api),
      table_api.routes(),
      registry.routes(),
      inspection.routes(),
      console_routes(),
  });
  Router router{metered(*vitals, routes), storage.url(), settings.api_key};
};

Service::Service(const ServiceSettings& settings) : rooms_(std::make_unique<Rooms>(settings)) {
  rooms_->server.serve(rooms_->router);
  keep_trimming(rooms_->tail, rooms_->loop);
}

Service::~Service() {
  rooms_->server.drain();
  rooms_->loop.stop();
}

std::string Service::url() const {
  return rooms_->server.url();
}

const std::string& Service::database_url() const {
  return rooms_->storage.url();
}

}  // namespace ordercast
