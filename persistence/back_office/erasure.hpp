#pragma once

#include <cstdint>

#include "domain/values/text.hpp"
#include "persistence/database/database.hpp"

namespace ordercast {

struct Erasure {
  // Orders that had contact details or an address.
  std::int64_t orders;
  std::int64_t messages;
};

// Deletes the contact details and addresses of all the customer's orders, and the messages that
// were written to them. States, events and the ledger hold none, and stay as they are.
Erasure erase_customer(Database& database, const CustomerId& customer_id);

}  // namespace ordercast
