#include "persistence/tables/cassandra/cql.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "domain/tables/row_builder.hpp"

namespace ordercast::tables {
namespace {

// Quotes keep a name's case, and let it be one of CQL's words.
std::string identifier(std::string_view name) {
  return fmt::format("\"{}\"", name);
}

std::string cql_type(const Column& column) {
  const std::string_view type = column.type == ValueType::json ? "text" : name_of(column.type);
  return column.is_family ? fmt::format("map<text, {}>", type) : std::string(type);
}

std::string comparison(const std::string& column, RangeShape::End end, bool is_least) {
  if (end == RangeShape::End::open) return "";
  return fmt::format(" AND {} {}{} ?", column, is_least ? '>' : '<',
                     end == RangeShape::End::inclusive ? "=" : "");
}

}  // namespace

std::string create_keyspace_cql(std::string_view keyspace, std::string_view datacenter,
                                int replication_factor) {
  return fmt::format(
      "CREATE KEYSPACE {}\n  WITH replication = {{'class': 'NetworkTopologyStrategy', '{}': {}}}",
      identifier(keyspace), boost::replace_all_copy(std::string(datacenter), "'", "''"),
      replication_factor);
}

CqlTable::CqlTable(const Schema& schema, std::string_view name)
    : schema_(schema), table_(schema.definition()) {
  const auto [keyspace, table] = split_qualifier(name);
  name_ = identifier(keyspace) + '.' + identifier(table);
}

std::vector<std::pair<std::string, std::string>> CqlTable::columns() const {
  std::vector<std::pair<std::string, std::string>> all;
  const auto add = [&](const Column& column) { all.emplace_back(column.name, cql_type(column)); };
  for (const KeyColumn& part : schema_.partition_key()) add(schema_.column(part.column));
  if (table_.bucket) all.emplace_back("_bucket", "timestamp");
  if (table_.shards > 1) all.emplace_back("_shard", "int");
  for (const KeyColumn& part : schema_.clustering()) add(schema_.column(part.column));
  for (std::size_t i = 0; i < table_.columns.size(); ++i) {
    if (!schema_.place_in_key(i)) add(schema_.column(i));
  }
  all.emplace_back(marker_column, "boolean");
  if (is_packed(table_)) {
    all.insert(all.end(), {{"_cells", "blob"}, {"_writes", "blob"}});
  } else {
    all.emplace_back("_expiries", "map<text, bigint>");
  }
  return all;
}

std::vector<std::string> CqlTable::partition_columns() const {
  std::vector<std::string> names;
  std::ranges::transform(table_.partition_key, std::back_inserter(names), identifier);
  if (table_.bucket) names.push_back(identifier("_bucket"));
  if (table_.shards > 1) names.push_back(identifier("_shard"));
  return names;
}

std::vector<std::string> CqlTable::clustering_columns() const {
  std::vector<std::string> names;
  std::ranges::transform(table_.clustering, std::back_inserter(names), identifier,
                         &Clustering::column);
  return names;
}

std::string CqlTable::create() const {
  std::string cql = "CREATE TABLE " + name_ + " (\n";
  for (const auto& [name, type] : columns()) {
    cql += fmt::format("  {} {},\n", identifier(name), type);
  }
  cql += fmt::format("  PRIMARY KEY (({})", fmt::join(partition_columns(), ", "));
  std::vector<std::string> orders;
  for (const Clustering& next : table_.clustering) {
    cql += ", " + identifier(next.column);
    orders.push_back(identifier(next.column) + (next.order == Order::ascending ? " ASC" : " DESC"));
  }
  cql += ")\n) WITH ";
  if (!orders.empty()) {
    cql += fmt::format("CLUSTERING ORDER BY ({})\n  AND ", fmt::join(orders, ", "));
  }
  // Time windows assume that write times arrive in order, which a replay breaks. So a series is
  // tiered, and what is overwritten in place is levelled.
  return cql + fmt::format(
                   "{}\n  AND compaction = {{'class': 'UnifiedCompactionStrategy', "
                   "'scaling_parameters': '{}'}}",
                   options(), table_.bucket ? "T4" : "L10");
}

std::string CqlTable::options() const {
  return fmt::format("default_time_to_live = {}\n  AND gc_grace_seconds = {}", table_.ttl.count(),
                     table_.grace.count());
}

std::string CqlTable::add_column(std::string_view name, std::string_view type) const {
  return fmt::format("ALTER TABLE {} ADD IF NOT EXISTS {} {}", name_, identifier(name), type);
}

std::string CqlTable::set_options() const {
  return "ALTER TABLE " + name_ + " WITH " + options();
}

std::string CqlTable::drop() const {
  return "DROP TABLE IF EXISTS " + name_;
}

std::string CqlTable::where(std::size_t clustering) const {
  std::vector<std::string> names = partition_columns();
  std::ranges::copy_n(clustering_columns().begin(), clustering, std::back_inserter(names));
  return fmt::format("WHERE {} = ?", fmt::join(names, " = ? AND "));
}

std::string CqlTable::update(UpdateForm form) const {
  std::string assignments = identifier(marker_column) + " = ?";
  for (std::size_t i = 0; i < table_.columns.size(); ++i) {
    if (schema_.place_in_key(i)) continue;
    const std::string name = identifier(schema_.column(i).name);
    if (!schema_.column(i).is_family) {
      assignments += fmt::format(", {} = ?", name);
      continue;
    }
    assignments += fmt::format(", {0} = {0} + ?", name);
    if (form == UpdateForm::full) assignments += fmt::format(", {0} = {0} - ?", name);
  }
  if (is_packed(table_)) {
    return fmt::format("UPDATE {} USING TTL ? SET {} {}", name_, assignments, where_key());
  }
  if (form == UpdateForm::full) assignments += R"(, "_expiries" = "_expiries" + ?)";
  return fmt::format("UPDATE {} USING TTL ? AND TIMESTAMP ? SET {} {}", name_, assignments,
                     where_key());
}

std::string CqlTable::delete_row() const {
  return fmt::format("DELETE FROM {} USING TIMESTAMP ? {}", name_, where_key());
}

std::string CqlTable::delete_family(std::size_t column) const {
  return fmt::format("DELETE {} FROM {} USING TIMESTAMP ? {}",
                     identifier(schema_.column(column).name), name_, where_key());
}

std::string CqlTable::swap_packed() const {
  return fmt::format(R"(UPDATE {} USING TTL ? SET "_cells" = ?, "_writes" = ? {} IF "_writes" = ?)",
                     name_, where_key());
}

std::string CqlTable::selectors() const {
  std::string cql;
  for (const std::string& name : clustering_columns()) cql += name + ", ";
  if (is_packed(table_)) return cql + R"("_cells", "_writes")";
  cql += R"("_expiries", WRITETIME("_expiries"))";
  const auto add = [&](std::string_view name) {
    cql += fmt::format(", {0}, WRITETIME({0}), TTL({0})", identifier(name));
  };
  add(marker_column);
  for (std::size_t i = 0; i < table_.columns.size(); ++i) {
    if (!schema_.place_in_key(i)) add(schema_.column(i).name);
  }
  return cql;
}

std::string CqlTable::select_range(const RangeShape& range, bool reverse) const {
  std::string cql = fmt::format("SELECT {} FROM {} {}", selectors(), name_, where(range.given));
  const auto is_ascending = [&](std::size_t place) {
    return table_.clustering[place].order == Order::ascending;
  };
  if (range.given < table_.clustering.size()) {
    const std::string column = identifier(table_.clustering[range.given].column);
    cql += comparison(column, range.low, is_ascending(range.given));
    cql += comparison(column, range.high, !is_ascending(range.given));
  }
  if (!reverse || table_.clustering.empty()) return cql;
  return fmt::format("{} ORDER BY {} {}", cql, identifier(table_.clustering[0].column),
                     is_ascending(0) ? "DESC" : "ASC");
}

std::string CqlTable::select_rows() const {
  std::string cql = fmt::format("SELECT {} FROM {} {}", selectors(), name_, where(0));
  if (table_.clustering.empty()) return cql;
  return fmt::format("{} AND ({}) IN ?", cql, fmt::join(clustering_columns(), ", "));
}

std::string CqlTable::select_all() const {
  const std::string partition = fmt::format("{}", fmt::join(partition_columns(), ", "));
  return fmt::format("SELECT TOKEN({0}), {0}, {1} FROM {2}", partition, selectors(), name_);
}

}  // namespace ordercast::tables
