#include "persistence/inbound/sources.hpp"

#include "persistence/forms/json_reader.hpp"
#include "persistence/forms/json_writer.hpp"

namespace ordercast {
namespace {

const std::string select_sources = "SELECT name, secret, event_types FROM inbound_sources ";

InboundSource source_in(Row& row) {
  return {row.take(0), row.take(1), from_json_text<std::vector<std::string>>(row.text(2))};
}

}  // namespace

bool create_source(Database& database, const InboundSource& source) {
  const Rows created = database.run(R"sql(
    INSERT INTO inbound_sources (name, secret, event_types) VALUES ($1, $2, $3)
    ON CONFLICT DO NOTHING RETURNING 1
  )sql",
                                    source.name, source.secret, json_text(source.event_types));
  return !created.empty();
}

std::optional<InboundSource> find_source(Database& database, const std::string& name) {
  Rows found = database.run(select_sources + "WHERE name = $1", name);
  if (found.empty()) return std::nullopt;
  return source_in(found[0]);
}

std::vector<InboundSource> list_sources(Database& database, const std::string& after,
                                        std::size_t limit) {
  std::vector<InboundSource> sources;
  for (Row& row :
       database.run(select_sources + "WHERE name > $1 ORDER BY name LIMIT $2", after, limit)) {
    sources.push_back(source_in(row));
  }
  return sources;
}

bool delete_source(Database& database, const std::string& name) {
  return !database.run("DELETE FROM inbound_sources WHERE name = $1 RETURNING 1", name).empty();
}

}  // namespace ordercast
