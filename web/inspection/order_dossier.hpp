#pragma once

#include "persistence/forms/json_form.hpp"
#include "persistence/inspection/order_story.hpp"
#include "persistence/webhooks/attempt_log.hpp"
#include "persistence/webhooks/endpoints.hpp"
#include "persistence/webhooks/failures.hpp"
#include "web/inspection/inspection_api.hpp"

namespace ordercast {

// Everything that bears on one order, gathered for its waterfall.
struct OrderDossier {
  // How one endpoint is getting on with the order's events.
  struct Delivery {
    StoredEndpoint stored;
    // Those that it subscribes to.
    SharedEvents events;
    std::vector<Attempt> attempts;
    std::optional<Failure> failure;

    // Never the whole URL, whose path may hold a secret.
    std::string endpoint_name() const;
  };

  // Throws a 404.
  OrderDossier(InspectionApi& api, Database& database, const OrderId& id);

  OrderId id;
  OrderStory story;
  // Without a state if that is damaged.
  Snapshot order;
  Snapshot payment;
  std::vector<std::pair<AggregateRef, std::string>> damage;
  std::vector<AggregateRef> holding_it_up;
  std::vector<CommitRecord> commits;
  std::vector<Delivery> deliveries;

 private:
  Snapshot load(Database& database, const AggregateRef& aggregate);
  void find_pauses(Census& census);
  void find_deliveries(Database& database);
  void find_history(InspectionApi& api, Database& database);
};

// What the order waits for, in words, most pressing first.
Json waiting_view(const OrderDossier& dossier);
Json spans_view(const OrderDossier& dossier);

}  // namespace ordercast
