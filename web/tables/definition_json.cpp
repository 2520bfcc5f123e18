#include "web/tables/definition_json.hpp"

#include <fmt/format.h>

#include "domain/tables/invalid_input.hpp"
#include "persistence/forms/event_catalogue.hpp"
#include "persistence/forms/json_tree.hpp"
#include "web/tables/table_fields.hpp"

namespace ordercast::tables {
namespace {

constexpr std::string_view family_opening = "map<";

Column column_in(const std::string& name, std::string_view type) {
  const bool is_family = type.starts_with(family_opening) && type.ends_with('>');
  if (is_family) type = type.substr(family_opening.size(), type.size() - family_opening.size() - 1);
  if (type == "int" || type == "integer") type = name_of(ValueType::bigint);
  if (type == "float") type = name_of(ValueType::real);
  try {
    return {name, named<ValueType>(type), is_family};
  } catch (const InvalidValue& refusal) {
    throw InvalidValue(fmt::format("{}, or map<...> of one of them", refusal.what()));
  }
}

// Reads each member of the required object "columns".
template <class Read>
auto columns_in(const Fields& fields, const Read& read) {
  const Json* object = fields.find("columns");
  if (object == nullptr || !object->is_object()) fields.refuse("columns", "must be an object");
  std::vector<decltype(read(std::string(), Json()))> columns;
  for (const auto& [name, value] : members_of(*object)) {
    try {
      columns.push_back(read(name, value));
    } catch (const InvalidValue& refusal) {
      throw invalid_field(fields.pointer_to("columns") + pointer_step(name), refusal.what());
    }
  }
  return columns;
}

Bucketing bucketing_in(const Json& object) {
  const Fields fields(object, {"column", "width"}, "/bucket");
  const std::optional<BucketWidth> width = choice_in<BucketWidth>(fields, "width");
  if (!width) fields.refuse("width", "is required");
  return {fields.required<std::string>("column"), *width};
}

Clustering clustering_in(const Json& object, const std::string& pointer) {
  const Fields fields(object, {"column", "order"}, pointer);
  return {fields.required<std::string>("column"),
          choice_in<Order>(fields, "order").value_or(Order::ascending)};
}

FedColumn fed_column_in(const std::string& name, const Json& source) {
  if (source.is_string()) return {name, source.get<std::string>()};
  if (source.is_object() && source.size() == 1 && source.contains("value")) {
    return {.column = name, .constant = source["value"].dump()};
  }
  throw InvalidValue(R"(must be a JSON pointer such as "/data/id", or {"value": CONSTANT})");
}

// A type that no event has is a typing mistake, and would leave the table empty in silence.
void require_known_event(const Fields& fields, const Feed& feed) {
  std::vector<std::string_view> known;
  for (const EventType& type : event_types()) {
    if (feed.takes(FactSource::event, type.name)) return;
    known.push_back(type.name);
  }
  fields.refuse("event", fmt::format("must be a prefix such as order.*, or one of: {}",
                                     fmt::join(known, ", ")));
}

Feed feed_in(const Json& object, const std::string& pointer) {
  const Fields fields(object, {"event", "record", "each", "columns"}, pointer);
  const auto event = fields.optional<std::string>("event");
  const auto record = fields.optional<std::string>("record");
  if (event.has_value() == record.has_value()) {
    fields.refuse("event", "or record is required, and not both");
  }
  Feed feed{.source = event ? FactSource::event : FactSource::record,
            .type = event ? *event : *record,
            .columns = columns_in(fields, fed_column_in),
            .each = fields.optional<std::string>("each")};
  if (event) require_known_event(fields, feed);
  return feed;
}

Json feed_view(const Feed& feed) {
  Json view{{name_of(feed.source), feed.type}};
  if (feed.each) view["each"] = *feed.each;
  for (const FedColumn& fed : feed.columns) {
    view["columns"][fed.column] =
        fed.constant ? Json{{"value", parse_json(*fed.constant)}} : Json(fed.pointer);
  }
  return view;
}

}  // namespace

TableDefinition definition_in(std::string name, const Json& body) {
  const Fields fields(body,
                      {"columns", "partition_key", "bucket", "clustering", "shards", "ttl_seconds",
                       "grace_seconds", "versions", "conditional", "feeds", "store"});
  const auto seconds = [&](std::string_view member, std::chrono::seconds otherwise) {
    return std::chrono::seconds(fields.optional<std::int64_t>(member).value_or(otherwise.count()));
  };
  const auto count = [&](std::string_view member, int most) {
    return static_cast<int>(fields.integer(member, 1, most).value_or(1));
  };
  TableDefinition table{.name = std::move(name)};
  table.columns = columns_in(fields, [](const std::string& column, const Json& type) {
    return column_in(column, string_in(type));
  });
  table.partition_key = names_in(fields, "partition_key", limits::table_key_columns);
  table.bucket = fields.read("bucket", bucketing_in);
  table.clustering = list_in(fields, "clustering", limits::table_key_columns, clustering_in);
  table.shards = count("shards", limits::table_shards);
  table.ttl = seconds("ttl_seconds", table.ttl);
  table.grace = seconds("grace_seconds", table.grace);
  table.versions = count("versions", limits::cell_versions);
  table.conditional = fields.optional<bool>("conditional").value_or(false);
  table.feeds = list_in(fields, "feeds", limits::table_feeds, feed_in);
  table.store = choice_in<StoreKind>(fields, "store").value_or(table.store);
  return table;
}

Json definition_view(const TableDefinition& table) {
  Json view{{"partition_key", table.partition_key},
            {"clustering", Json::array()},
            {"shards", table.shards},
            {"ttl_seconds", table.ttl.count()},
            {"grace_seconds", table.grace.count()},
            {"versions", table.versions},
            {"conditional", table.conditional},
            {"feeds", Json::array()},
            {"store", name_of(table.store)}};
  for (const Column& column : table.columns) {
    const std::string type(name_of(column.type));
    view["columns"][column.name] =
        column.is_family ? std::string(family_opening) + type + '>' : type;
  }
  if (table.bucket) {
    view["bucket"] = {{"column", table.bucket->column}, {"width", name_of(table.bucket->width)}};
  }
  for (const Clustering& next : table.clustering) {
    view["clustering"].push_back({{"column", next.column}, {"order", name_of(next.order)}});
  }
  for (const Feed& feed : table.feeds) view["feeds"].push_back(feed_view(feed));
  return view;
}

}  // namespace ordercast::tables
