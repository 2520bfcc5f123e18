#include "persistence/tables/json/definition_form.hpp"

#include "persistence/forms/json_reader.hpp"
#include "persistence/forms/json_writer.hpp"

namespace ordercast::tables {

BOOST_DESCRIBE_ENUM(ValueType, text, bigint, real, boolean, timestamp, uuid, blob, json)
BOOST_DESCRIBE_ENUM(BucketWidth, hour, day, week, month)
BOOST_DESCRIBE_ENUM(Order, ascending, descending)
BOOST_DESCRIBE_ENUM(FactSource, event, record)
BOOST_DESCRIBE_ENUM(StoreKind, postgresql, cassandra)
BOOST_DESCRIBE_STRUCT(Column, (), (name, type, is_family))
BOOST_DESCRIBE_STRUCT(Clustering, (), (column, order))
BOOST_DESCRIBE_STRUCT(Bucketing, (), (column, width))
BOOST_DESCRIBE_STRUCT(FedColumn, (), (column, pointer, constant))
BOOST_DESCRIBE_STRUCT(Feed, (), (source, type, columns, each))
// The two spans of time are added as numbers, for which the generic form has no rule.
BOOST_DESCRIBE_STRUCT(TableDefinition, (),
                      (name, columns, partition_key, bucket, clustering, shards, versions,
                       conditional, feeds, store))

std::string definition_form(const TableDefinition& definition) {
  return json_object([&](JsonWriter& json) {
    json.fields_of(definition)
        .field("ttl", definition.ttl.count())
        .field("grace", definition.grace.count());
  });
}

TableDefinition definition_from_form(const std::string& form) {
  FlatJson flat;
  const JsonNode& json = flat.read(form);
  TableDefinition definition;
  boost::mp11::mp_for_each<MembersOf<TableDefinition>>([&](auto member) {
    auto& field = definition.*member.pointer;
    field = member_of<std::remove_reference_t<decltype(field)>>(json, member.name);
  });
  definition.ttl = std::chrono::seconds(member_of<std::int64_t>(json, "ttl"));
  definition.grace = std::chrono::seconds(member_of<std::int64_t>(json, "grace"));
  return definition;
}

}  // namespace ordercast::tables
