#include "persistence/inbound/inbound_events.hpp"

#include <algorithm>
#include <map>

#include "persistence/database/combined_statement.hpp"
#include "persistence/forms/json_reader.hpp"
#include "persistence/forms/json_writer.hpp"
#include "persistence/inbound/forms.hpp"

namespace ordercast {
namespace {

const std::string select_inbound = R"sql(
  SELECT id, source_name, event_source, event_id, sequence, traceparent, type, fact, status, reason,
         received_at
  FROM inbound_events
)sql";

std::optional<InboundFact> decode_fact(std::string_view type, std::string_view text) {
  const std::size_t index = std::ranges::find(inbound_types, type) - inbound_types.begin();
  if (index == inbound_types.size()) return std::nullopt;
  return boost::mp11::mp_with_index<inbound_types.size()>(index, [&](auto place) -> InboundFact {
    return from_json_text<std::variant_alternative_t<place, InboundFact>>(text);
  });
}

std::vector<InboundRecord> records_in(Rows rows) {
  std::vector<InboundRecord> records;
  for (Row& row : rows) {
    records.push_back({row.integer(0),
                       {row.take(1), row.take(2), row.take(3), row.cells[4], row.cells[5],
                        row.text(6), row.text(7), decode_fact(row.text(6), row.text(7))},
                       enum_named<InboundStatus>(row.text(8)),
                       row.cells[9],
                       row.time(10)});
  }
  return records;
}

}  // namespace

std::vector<std::optional<std::int64_t>> store_inbound(Database& database,
                                                       const std::vector<InboundEvent>& events,
                                                       Time now) {
  Columns columns;
  for (const InboundEvent& event : events) {
    columns.add_row(event.source_name, event.event_source, event.event_id, event.sequence,
                    event.traceparent, event.type, event.fact ? subject_of(*event.fact) : "",
                    event.data, now, now,
                    enum_name(event.fact ? InboundStatus::waiting : InboundStatus::stored));
  }
  if (events.empty()) return {};
  std::vector<Parameter> arrays;
  for (const SqlArray& array : columns.arrays()) arrays.emplace_back(array.text());
  std::map<std::pair<std::string, std::string>, std::int64_t> added;
  for (Row& row : database.run_with(R"sql(
    INSERT INTO inbound_events (source_name, event_source, event_id, sequence, traceparent, type,
                                subject, fact, received_at, retry_at, status)
    SELECT * FROM unnest($1::text[], $2::text[], $3::text[], $4::text[], $5::text[], $6::text[],
                         $7::text[], $8::text[], $9::timestamptz[], $10::timestamptz[], $11::text[])
    ON CONFLICT DO NOTHING RETURNING event_source, event_id, id
  )sql",
                                    std::move(arrays))) {
    added[{row.take(0), row.take(1)}] = row.integer(2);
  }
  std::vector<std::optional<std::int64_t>> ids;
  for (const InboundEvent& event : events) {
    // Taken out, so that a second copy in the same batch counts as the duplicate.
    const auto row = added.extract({event.event_source, event.event_id});
    ids.push_back(row ? std::optional(row.mapped()) : std::nullopt);
  }
  return ids;
}

std::vector<InboundRecord> due_inbound(Database& database, Time now, std::size_t limit) {
  return records_in(database.run(
      select_inbound + "WHERE status = 'waiting' AND retry_at <= $1 ORDER BY retry_at, id LIMIT $2",
      now, limit));
}

std::vector<InboundRecord> find_inbound(Database& database, const std::vector<std::int64_t>& ids) {
  return records_in(
      database.run(select_inbound + "WHERE id = ANY($1::bigint[])", SqlArray::of(ids)));
}

std::vector<InboundRecord> list_inbound(Database& database, const std::string& source_name,
                                        std::optional<InboundStatus> status, std::int64_t before,
                                        std::size_t limit) {
  return records_in(database.run(select_inbound + R"sql(
    WHERE source_name = $1 AND ($2::text IS NULL OR status = $2) AND id < $3
    ORDER BY id DESC LIMIT $4
  )sql",
                                 source_name, status ? Parameter(enum_name(*status)) : std::nullopt,
                                 before, limit));
}

bool is_overtaken(Database& database, const InboundEvent& event) {
  if (!event.sequence) return false;
  const Rows later = database.run(R"sql(
    SELECT 1 FROM inbound_events
    WHERE status = 'applied' AND source_name = $1 AND event_source = $2 AND subject = $3
      AND type = ANY($4::text[]) AND sequence > $5
    LIMIT 1
  )sql",
                                  event.source_name, event.event_source, subject_of(*event.fact),
                                  SqlArray::of(types_that_overtake(*event.fact)), event.sequence);
  return !later.empty();
}

void save_inbound_outcomes(Database& database, const std::vector<InboundOutcome>& outcomes) {
  Columns columns;
  for (const InboundOutcome& outcome : outcomes) {
    columns.add_row(outcome.id, enum_name(outcome.status), outcome.reason, outcome.retry_at);
  }
  CombinedStatement statement;
  statement.add_rows(R"sql(
    UPDATE inbound_events SET status = next.status, reason = next.reason, retry_at = next.retry_at
    FROM unnest(?::bigint[], ?::text[], ?::text[], ?::timestamptz[]) AS next (id, status, reason, retry_at)
    WHERE inbound_events.id = next.id AND inbound_events.status = 'waiting'
  )sql",
                     columns);
  statement.run(database, "SELECT 1");
}

bool dismiss_inbound(Database& database, const std::string& source_name, std::int64_t id) {
  const Rows dismissed = database.run(R"sql(
    UPDATE inbound_events SET status = 'dismissed'
    WHERE id = $1 AND source_name = $2 AND status = 'refused' RETURNING 1
  )sql",
                                      id, source_name);
  return !dismissed.empty();
}

}  // namespace ordercast
