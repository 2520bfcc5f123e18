#include "domain/values/text.hpp"
#include "persistence/tables/json/row_json.hpp"
#include "web/http/page.hpp"
#include "web/tables/definition_json.hpp"
#include "web/tables/table_api.hpp"

namespace ordercast::tables {
namespace {

Json progress_view(const FeedProgress& progress) {
  Json view{{"position", progress.position},
            {"lag", progress.head - progress.position},
            {"skipped_events", progress.skips.events},
            {"last_skip", to_form(progress.skips.last)},
            {"backfill", nullptr}};
  if (progress.backfill_to > 0) {
    view["backfill"] = {{"position", std::min(progress.position, progress.backfill_to)},
                        {"target", progress.backfill_to},
                        {"done", progress.position >= progress.backfill_to}};
  }
  return view;
}

Json table_view(Database& database, const Table& table) {
  const std::optional<FeedProgress> progress = feed_progress(database, table);
  return {{"name", table.name()},
          {"built_in", table.built_in},
          {"definition", definition_view(table.definition())},
          {"cassandra_table", table.cassandra_table.empty() ? Json() : Json(table.cassandra_table)},
          {"moving", table.is_moving()},
          {"feed", progress ? progress_view(*progress) : Json()}};
}

HttpResponse put_table(TableApi& api, const HttpRequest& http, Database& database) {
  const Json body = parse_body(http.body);
  TableDefinition definition = definition_in(*find_value(http.path, "name"), body);
  // The definition that declared a table stays good after a move.
  if (const auto known = find_table(database, Schema(definition).definition().name);
      known && body.value("store", Json()).is_null()) {
    definition.store = known->definition().store;
  }
  const WideTables::Declared declared = api.tables().declare(database, std::move(definition));
  return {declared.is_new ? 201 : 200, table_view(database, declared.table).dump()};
}

HttpResponse get_table(TableApi&, const HttpRequest& http, Database& database) {
  return {200, table_view(database, table_in_path(http, database)).dump()};
}

HttpResponse get_tables(TableApi&, const HttpRequest& http, Database& database) {
  const Json parameters = parameters_of(http.query);
  const Fields query(parameters, {"cursor", "limit"});
  const std::size_t limit = page_limit(query);
  const std::optional<Label> after = query.optional<Label>("cursor");
  return page_response(
      tables_after(database, after ? after->text() : "", limit + 1), limit,
      [&](const Table& table) { return table_view(database, table); }, std::mem_fn(&Table::name));
}

HttpResponse delete_table(TableApi& api, const HttpRequest& http, Database& database) {
  const std::string& name = *find_value(http.path, "name");
  api.tables().remove(database, name);
  return {200, Json{{"name", name}, {"deleted", true}}.dump()};
}

HttpResponse replay_started(TableApi& api, Database& database, const Table& table) {
  api.workers().wake_feeds();
  return {202, table_view(database, table).dump()};
}

HttpResponse post_backfill(TableApi& api, const HttpRequest& http, Database& database) {
  const Json body = parse_body(http.body);
  const Fields none(body, {});
  return replay_started(api, database,
                        api.tables().backfill(database, *find_value(http.path, "name")));
}

HttpResponse post_rebuild(TableApi& api, const HttpRequest& http, Database& database) {
  const Json body = parse_body(http.body);
  const bool force = Fields(body, {"force"}).optional<bool>("force").value_or(false);
  return replay_started(api, database,
                        api.tables().rebuild(database, *find_value(http.path, "name"), force));
}

Json partition_view(const Schema& schema, const Partition& partition) {
  Json view{{"key", key_to_json(schema, key_values(schema.key(), partition.key))}};
  if (schema.definition().bucket) view["bucket"] = format_time(partition.bucket);
  if (schema.definition().shards > 1) view["shard"] = partition.shard;
  return view;
}

HttpResponse get_statistics(TableApi& api, const HttpRequest& http, Database& database) {
  const Table table = table_in_path(http, database);
  const Footprint footprint = api.tables().store_of(database, table)->footprint();
  const Heat heat = api.tables().heat(table);
  const auto rate = [&](std::int64_t writes) {
    return static_cast<double>(writes) / heat.period.count();
  };
  Json view{{"rows", footprint.rows},
            {"disk_bytes", footprint.disk_bytes},
            {"estimated", footprint.is_estimate},
            {"writes_per_second", rate(heat.writes)},
            {"hottest", Json::array()},
            {"widest", Json::array()}};
  for (const HotPartition& hot : heat.hottest) {
    view["hottest"].emplace_back(partition_view(table.schema, hot.partition));
    view["hottest"].back().update(
        {{"writes", hot.writes}, {"writes_per_second", rate(hot.writes)}});
  }
  for (const WidePartition& wide : footprint.widest) {
    view["widest"].emplace_back(partition_view(table.schema, wide.partition));
    view["widest"].back().update({{"rows", wide.rows}, {"bytes", wide.bytes}});
  }
  return {200, view.dump()};
}

}  // namespace

Routes definition_routes(TableApi& api) {
  return {
      {"GET", "/v1/tables", Scope::read, api.handler(get_tables)},
      {"GET", "/v1/tables/{name}", Scope::read, api.handler(get_table)},
      {"PUT", "/v1/tables/{name}", Scope::admin, api.handler(put_table)},
      {"DELETE", "/v1/tables/{name}", Scope::admin, api.handler(delete_table)},
      {"POST", "/v1/tables/{name}/backfills", Scope::admin, api.handler(post_backfill)},
      {"POST", "/v1/tables/{name}/rebuilds", Scope::admin, api.handler(post_rebuild)},
      {"GET", "/v1/tables/{name}/statistics", Scope::read, api.handler(get_statistics)},
  };
}

}  // namespace ordercast::tables
