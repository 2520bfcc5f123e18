#pragma once

#include "domain/tables/row_builder.hpp"
#include "persistence/forms/flat_json.hpp"
#include "persistence/outbox/stored_event.hpp"

namespace ordercast::tables {

// An outbox event or a posted record, as a feed's pointers see it.
struct Fact {
  std::string_view type;
  std::string_view id;
  Time time;
  const JsonNode& data;
  // None for a record.
  const StoredEvent* event = nullptr;
};

// A table's feeds, ready to turn facts into rows. It refers to the schema.
class FeedMapping {
 public:
  // Throws InvalidInput for a pointer or constant that could never work.
  explicit FeedMapping(const Schema& schema);
  FeedMapping(FeedMapping&&) noexcept;
  ~FeedMapping();

  bool takes(FactSource source, std::string_view type) const;

  // Appends the fact's rows and adds their size to `bytes`, up to limits::fed_bytes_per_batch.
  // The same fact always makes the same rows with the same write time. If it does not fit, this
  // appends none and throws InvalidInput, which points into the fact and names the column.
  void add_rows(const Fact& fact, Time now, std::vector<StoredRow>& rows, std::size_t& bytes) const;

 private:
  class Rule;

  const Schema& schema_;
  std::vector<Rule> rules_;
};

}  // namespace ordercast::tables
