#pragma once

#include <memory>
#include <string>
#include <vector>

#include "app/service/storage.hpp"
#include "app/tables/cassandra_options.hpp"
#include "web/providers/stripe_gateway.hpp"
#include "web/server/http_server.hpp"

namespace ordercast {

struct ServiceSettings {
  StorageSettings storage;
  CassandraOptions cassandra;
  std::string listen = "127.0.0.1:8420";
  TlsFiles tls;
  // Accepted as an admin key, if not empty.
  std::string api_key;
  std::string log_level = "info";
  bool sandbox_payments = false;
  StripeSettings stripe;
  std::vector<std::string> allow_webhook_networks;
  std::string webhook_ca_file;
  // 0 keeps events for ever.
  double event_retention_days = 0;
  // A folder; empty for the built-in templates.
  std::string notification_templates;
};

// The rooms, wired together and serving. Destroying it drains the requests in progress.
class Service {
 public:
  explicit Service(const ServiceSettings& settings);
  ~Service();

  std::string url() const;
  const std::string& database_url() const;

 private:
  struct Rooms;
  std::unique_ptr<Rooms> rooms_;
};

}  // namespace ordercast
