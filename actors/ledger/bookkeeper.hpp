#pragma once

#include "actors/outbox/subscriber.hpp"
#include "persistence/back_office/ledger.hpp"

namespace ordercast {

// The finance subscriber. Its entries commit with its cursor, so each event is booked once.
inline SubscriberSettings bookkeeper(const std::string& database_url) {
  return {.name = "ledger",
          .database_url = database_url,
          .types = booked_event_types(),
          .handle = book_events};
}

}  // namespace ordercast
