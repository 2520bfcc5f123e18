#pragma once

#include <algorithm>

#include "actors/webhooks/transport.hpp"
#include "persistence/forms/event_catalogue.hpp"
#include "tests/simulation/simulated_endpoints.hpp"

namespace ordercast::test {

// The network and the endpoints behind it. Requests arrive in any order, and either half of an
// exchange may be lost.
class SimulatedReceivers final : public WebhookTransport {
 public:
  explicit SimulatedReceivers(SimulatedDatabase& database) : database_(database) {}

  void send(std::shared_ptr<const Endpoint> endpoint, SharedEvents events, Done done) override {
    for (const SharedEvent& event : events) {
      fate_.require(event->position <= database_.head() &&
                        database_.outbox[event->position - 1]->id == event->id,
                    "the uncommitted event {} was sent", event->position);
    }
    under_way_.push_back({std::move(endpoint), std::move(events), std::move(done)});
  }

  bool is_idle() const { return under_way_.empty(); }

  void answer_one() {
    const auto [endpoint, events, done] = fate_.draw(under_way_);
    if (fate_.strikes("refused webhook", 6)) return done({{.status = 500, .error = "refused"}});
    for (const SharedEvent& event : events) accept(*endpoint, *event);
    done(fate_.strikes("lost acknowledgement", 10) ? DeliveryResult{{.error = "timed out"}}
                                                   : DeliveryResult{{.status = 204}});
  }

  bool has_all(const Endpoint& endpoint) {
    return std::ranges::none_of(database_.outbox,
                                [&](const SharedEvent& event) { return lacks(endpoint, *event); });
  }

 private:
  struct Request {
    std::shared_ptr<const Endpoint> endpoint;
    SharedEvents events;
    Done done;
  };
  struct Inbox {
    std::vector<std::string> types;
    std::set<Position> accepted;
  };

  bool lacks(const Endpoint& endpoint, const StoredEvent& event) {
    Inbox& inbox = inboxes_[endpoint.id];
    if (inbox.types.empty()) inbox.types = published_types_matching(endpoint.settings.event_types);
    return !inbox.accepted.contains(event.position) &&
           std::ranges::contains(inbox.types, event.type);
  }

  void accept(const Endpoint& endpoint, const StoredEvent& event) {
    if (!lacks(endpoint, event)) return fate_.note("repeated webhook");
    for (const SharedEvent& earlier : std::span(database_.outbox).first(event.position - 1)) {
      fate_.require(earlier->ordering_key != event.ordering_key || !lacks(endpoint, *earlier),
                    "event {} arrived before event {} of its key", event.position,
                    earlier->position);
    }
    inboxes_[endpoint.id].accepted.insert(event.position);
  }

  SimulatedDatabase& database_;
  Fate& fate_ = database_.fate;
  std::vector<Request> under_way_;
  std::map<std::string, Inbox> inboxes_;
};

}  // namespace ordercast::test
