#pragma once

#include "persistence/database/database.hpp"

namespace ordercast {

// Applies the files of persistence/migrations that the database lacks, in one transaction.
// Throws if a newer ordercast has migrated it, or if its settings would break a promise.
void migrate(Database& database);

// Throws unless the database is at exactly this binary's schema. Changes nothing.
void require_current_schema(Database& database);

}  // namespace ordercast
