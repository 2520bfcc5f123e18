#pragma once

#include <optional>
#include <string>
#include <vector>

#include "domain/values/currency.hpp"
#include "domain/values/id.hpp"
#include "persistence/database/database.hpp"
#include "persistence/outbox/stored_event.hpp"

namespace ordercast {

// The types of event that can move money.
const std::vector<std::string>& booked_event_types();

// Makes an entry for each event that moved money and has none yet.
void book_events(Database& database, const SharedEvents& events);

struct LedgerEntry {
  Position position;
  std::string event_id;
  std::string event_type;
  Time time;
  std::string order_id;
  std::string payment_id;
  std::string currency;
  std::string debit_account;
  std::string credit_account;
  std::int64_t amount;
};

struct LedgerFilter {
  std::optional<OrderId> order_id;
  std::optional<Currency> currency;
  // `from` is inclusive and `to` exclusive.
  std::optional<Time> from;
  std::optional<Time> to;
  // The last entry seen.
  std::optional<Position> after;
};

// Oldest first.
std::vector<LedgerEntry> list_ledger_entries(Database& database, const LedgerFilter& filter,
                                             std::size_t limit);

struct LedgerBalance {
  std::string currency;
  std::string account;
  // In digits: sums have no limit.
  std::string debit;
  std::string credit;
};

std::vector<LedgerBalance> ledger_balances(Database& database);

}  // namespace ordercast
