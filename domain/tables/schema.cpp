#include "domain/tables/schema.hpp"

#include <fmt/core.h>

#include "domain/tables/invalid_input.hpp"
#include "domain/values/text.hpp"

namespace ordercast::tables {
namespace {

void require_between(const char* pointer, std::int64_t number, std::int64_t least,
                     std::int64_t most, std::string_view verb = "be") {
  if (number < least || number > most) {
    throw InvalidInput(pointer, fmt::format("must {} from {} to {}", verb, least, most));
  }
}

void require_within_limits(const TableDefinition& table) {
  constexpr std::string_view count = "number";
  require_between("/columns", std::ssize(table.columns), 1, limits::table_columns, count);
  require_between("/partition_key", std::ssize(table.partition_key), 1, limits::table_key_columns,
                  count);
  require_between("/clustering", std::ssize(table.clustering), 0, limits::table_key_columns, count);
  require_between("/feeds", std::ssize(table.feeds), 0, limits::table_feeds, count);
  require_between("/shards", table.shards, 1, limits::table_shards);
  require_between("/versions", table.versions, 1, limits::cell_versions);
  require_between("/ttl_seconds", table.ttl.count(), 0, limits::longest_cell_life.count());
  require_between("/grace_seconds", table.grace.count(), 0, limits::longest_cell_life.count());
}

void require_coherent(const Schema& schema) {
  const TableDefinition& table = schema.definition();
  if (table.bucket &&
      (table.clustering.empty() || table.clustering[0].column != table.bucket->column ||
       schema.clustering()[0].type != ValueType::timestamp)) {
    throw InvalidInput("/bucket/column",
                       "must be a timestamp and the first clustering column, so that a query can "
                       "walk the buckets in order");
  }
  if (table.shards > 1 && table.clustering.empty()) {
    throw InvalidInput("/shards", "need clustering columns, whose hash picks a row's shard");
  }
  if (table.conditional && !table.feeds.empty()) {
    throw InvalidInput("/feeds", "cannot fill a conditional table, whose writes all need an `if`");
  }
}

void require_unchanged(bool is_unchanged, std::string_view what) {
  if (is_unchanged) return;
  throw IncompatibleChange(fmt::format(
      "{} cannot change, because stored rows depend on it. Declare a new table with the change, "
      "backfill it, move the readers over, and delete this one",
      what));
}

}  // namespace

void require_identifier(std::string_view name) {
  constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  const auto is_allowed = [&](char letter) {
    return letters.contains(letter) || letter == '_' || (letter >= '0' && letter <= '9');
  };
  if (name.find_first_of(letters) != 0 || name.size() > limits::table_name_bytes ||
      !std::ranges::all_of(name, is_allowed)) {
    throw InvalidValue(fmt::format(
        "must be named with a letter followed by letters, digits and underscores, {} at most",
        limits::table_name_bytes));
  }
}

Schema::Schema(TableDefinition definition) : definition_(std::move(definition)) {
  within("name", [&] { require_identifier(definition_.name); });
  require_within_limits(definition_);
  within("columns", [&] { index_columns(); });
  within("partition_key", [&] {
    for (const std::string& name : definition_.partition_key) {
      within(key_.size(), [&] { add_key_column(name, Order::ascending); });
    }
  });
  within("clustering", [&] {
    for (const Clustering& next : definition_.clustering) {
      within(key_.size() - partition_size(), [&] { add_key_column(next.column, next.order); });
    }
  });
  require_coherent(*this);
  for (std::size_t i = 0; i < definition_.feeds.size(); ++i) {
    within("feeds", [&] { within(i, [&] { require_usable(definition_.feeds[i]); }); });
  }
}

void Schema::index_columns() {
  for (const Column& next : definition_.columns) {
    within(next.name, [&] {
      require_identifier(next.name);
      if (!indexes_.emplace(next.name, indexes_.size()).second) {
        throw InvalidValue("must be declared once");
      }
    });
  }
  places_.resize(indexes_.size());
}

void Schema::add_key_column(const std::string& name, Order order) {
  const std::size_t index = column_named(name);
  const ValueType type = column(index).type;
  if (column(index).is_family || type == ValueType::blob || type == ValueType::json) {
    throw InvalidValue("must not be a map, blob or json column, as it is part of the key");
  }
  if (places_[index]) throw InvalidValue("must appear in the key only once");
  places_[index] = key_.size();
  key_.push_back({index, type, order});
}

void Schema::require_usable(const Feed& feed) const {
  within(name_of(feed.source), [&] { require_name(feed.type); });
  within("columns", [&] {
    for (const FedColumn& fed : feed.columns) within(fed.column, [&] { column_named(fed.column); });
    for (const KeyColumn& part : key_) {
      const std::string& name = column(part.column).name;
      if (!std::ranges::contains(feed.columns, name, &FedColumn::column)) {
        throw InvalidInput(pointer_step(name), "is required, as it is part of the key");
      }
    }
  });
}

std::optional<std::size_t> Schema::find_column(std::string_view name) const {
  const auto found = indexes_.find(name);
  return found == indexes_.end() ? std::nullopt : std::optional(found->second);
}

std::size_t Schema::column_named(std::string_view name) const {
  if (const std::optional<std::size_t> index = find_column(name)) return *index;
  throw InvalidValue("is not a column of " + definition_.name);
}

bool Schema::has_feed_from(FactSource source) const {
  return std::ranges::contains(definition_.feeds, source, &Feed::source);
}

Schema evolve(const Schema& current, const Schema& wanted) {
  const TableDefinition& before = current.definition();
  TableDefinition after = wanted.definition();
  require_unchanged(after.partition_key == before.partition_key, "The partition key");
  require_unchanged(after.clustering == before.clustering, "The clustering");
  require_unchanged(after.bucket == before.bucket, "The bucket");
  require_unchanged(after.shards == before.shards, "The number of shards");
  require_unchanged(after.versions == before.versions, "The number of versions");
  require_unchanged(after.conditional == before.conditional, "Whether a table is conditional");
  if (after.store != before.store) {
    throw IncompatibleChange(fmt::format(
        "The table is in {}, which declaring it cannot change; `ordercast tables move` takes a "
        "table from postgresql to cassandra",
        name_of(before.store)));
  }
  for (const Column& column : before.columns) {
    const std::optional<std::size_t> index = wanted.find_column(column.name);
    require_unchanged(index && wanted.column(*index) == column,
                      "The type or presence of column " + column.name);
  }
  after.columns = before.columns;
  for (const Column& column : wanted.definition().columns) {
    if (!current.find_column(column.name)) after.columns.push_back(column);
  }
  return Schema(std::move(after));
}

}  // namespace ordercast::tables
