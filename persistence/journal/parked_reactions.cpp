#include "persistence/journal/parked_reactions.hpp"

#include <boost/locale/encoding_utf.hpp>

#include "domain/saga.hpp"
#include "persistence/forms/stored_forms.hpp"
#include "persistence/outbox/outbox.hpp"

namespace ordercast {
namespace {

const std::string select_parked = R"sql(
  SELECT id, position, handler, aggregate_type, aggregate_id, error, parked_at
  FROM parked_reactions
)sql";

std::vector<ParkedReaction> parked_in(Rows rows) {
  std::vector<ParkedReaction> parked;
  for (Row& row : rows) {
    parked.push_back({.id = row.take(0),
                      .reaction = {row.integer(1), row.take(2)},
                      .aggregate = {kind_named(row.text(3)).value(), row.take(4)},
                      .error = row.take(5),
                      .parked_at = row.time(6)});
  }
  return parked;
}

}  // namespace

void add_parked_reactions(CombinedStatement& statement, const std::vector<ParkedReaction>& parked,
                          const std::vector<std::string>& unparked) {
  Columns inserts;
  for (const ParkedReaction& each : parked) {
    // An error may quote half a character, which PostgreSQL would refuse with the whole commit.
    const std::string error = boost::locale::conv::utf_to_utf<char>(each.error);
    inserts.add_row(each.id, each.reaction.position, each.reaction.handler,
                    name_of(each.aggregate.kind), each.aggregate.id, error, each.parked_at);
  }
  statement.add_rows(R"sql(
    INSERT INTO parked_reactions
      (id, position, handler, aggregate_type, aggregate_id, error, parked_at)
    SELECT * FROM unnest(?::uuid[], ?::bigint[], ?::text[], ?::text[], ?::text[], ?::text[],
                         ?::timestamptz[])
  )sql",
                     inserts);
  if (unparked.empty()) return;
  statement.add("DELETE FROM parked_reactions WHERE id = ANY(?::uuid[])", SqlArray::of(unparked));
}

std::vector<ParkedReaction> list_parked_reactions(Database& database, const Uuid& after,
                                                  std::size_t limit) {
  return parked_in(database.run(select_parked + "WHERE id > $1 ORDER BY id LIMIT $2",
                                format_uuid(after), limit));
}

std::optional<ParkedReaction> find_parked_reaction(Database& database, const Uuid& id) {
  auto found = parked_in(database.run(select_parked + "WHERE id = $1", format_uuid(id)));
  if (found.empty()) return std::nullopt;
  return std::move(found.front());
}

std::vector<ParkedReaction> parked_reactions_of(Database& database, const AggregateRef& aggregate) {
  return parked_in(database.run(
      select_parked + "WHERE aggregate_id = $1 AND aggregate_type = $2 ORDER BY id LIMIT $3",
      aggregate.id, name_of(aggregate.kind), limits::default_page_items));
}

std::vector<ParkedReaction> parked_reactions_to(Database& database,
                                                const std::vector<Position>& positions) {
  return parked_in(database.run(select_parked + "WHERE position = ANY($1::bigint[]) ORDER BY id",
                                SqlArray::of(positions)));
}

void discard_parked_reaction(Database& database, const Uuid& id) {
  database.run("DELETE FROM parked_reactions WHERE id = $1", format_uuid(id));
}

SharedEvent cause_of(Database& database, const ParkedReaction& parked) {
  if (parked.reaction.position == 0) return nullptr;
  return events_after(database, parked.reaction.position - 1, 1).at(0);
}

Command command_of(const ParkedReaction& parked, const SharedEvent& event) {
  if (!event) return deadline_command(parked.aggregate);
  for (Reaction& reaction :
       reactions_to(decode_event(event->type, event->schema_version, event->payload))) {
    if (reaction.handler() == parked.reaction.handler) return std::move(reaction.command);
  }
  throw std::runtime_error("the saga no longer has the parked reaction");
}

}  // namespace ordercast
