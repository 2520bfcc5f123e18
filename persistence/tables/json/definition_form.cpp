#include "persistence/tables/json/definition_form.hpp"

#include "persistence/forms/json_form.hpp"

template <>
struct nlohmann::adl_serializer<std::chrono::seconds> {
  static void to_json(json& form, std::chrono::seconds span) { form = span.count(); }
  static std::chrono::seconds from_json(const json& form) {
    return std::chrono::seconds(form.get<std::int64_t>());
  }
};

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
BOOST_DESCRIBE_STRUCT(TableDefinition, (),
                      (name, columns, partition_key, bucket, clustering, shards, ttl, grace,
                       versions, conditional, feeds, store))

std::string definition_form(const TableDefinition& definition) {
  return to_form(definition).dump();
}

TableDefinition definition_from_form(const std::string& form) {
  return from_form<TableDefinition>(Json::parse(form));
}

}  // namespace ordercast::tables
