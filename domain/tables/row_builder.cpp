#include "domain/tables/row_builder.hpp"

#include <fmt/core.h>

#include "domain/tables/invalid_input.hpp"
#include "domain/values/text.hpp"

namespace ordercast::tables {
namespace {

RowBuilder builder_with(const Schema& schema, const Stamp& stamp, ColumnValues values) {
  RowBuilder builder(schema, stamp);
  for (auto& entry : values) {
    const auto path = split_qualifier(entry.first);
    const std::size_t column = within(path.first, [&] { return schema.column_named(path.first); });
    if (path.second.empty()) {
      builder.set(column, std::move(entry.second));
    } else {
      builder.set(column, std::string(path.second), std::move(entry.second));
    }
  }
  return builder;
}

}  // namespace

Stamp stamp_for(const Schema& schema, Time written, Time now,
                std::optional<std::chrono::seconds> ttl) {
  const std::chrono::seconds life = ttl.value_or(schema.definition().ttl);
  Stamp stamp{.written = written, .received = std::max(written, now)};
  if (life.count() == 0) return stamp;
  stamp.expires = written + life;
  if (schema.definition().store == StoreKind::cassandra && stamp.expires > limits::latest_expiry) {
    throw InvalidValue(
        "must not make cells expire after 2038-01-19 on Cassandra; a TTL of 0 keeps them");
  }
  return stamp;
}

RowBuilder::RowBuilder(const Schema& schema, const Stamp& stamp)
    : schema_(schema), stamp_(stamp), key_(schema.key().size()) {}

void RowBuilder::set(std::size_t column, Value value) {
  const Column& declared = schema_.column(column);
  const bool is_null = std::holds_alternative<Null>(value);
  within(declared.name, [&] {
    if (const std::optional<std::size_t> place = schema_.place_in_key(column)) {
      if (!is_null) key_[*place] = serialize(declared.type, std::move(value));
    } else if (declared.is_family && !is_null) {
      throw InvalidValue("must be a map from qualifiers to values");
    } else {
      add_cell(static_cast<int>(column), {}, std::move(value));
    }
  });
}

void RowBuilder::set(std::size_t family, std::string qualifier, Value value) {
  within(schema_.column(family).name, [&] {
    if (!schema_.column(family).is_family) refuse_as_not(schema_.column(family).type);
    within(qualifier, [&] {
      if (qualifier.empty() || qualifier.size() > limits::name_bytes) {
        throw InvalidValue(
            fmt::format("must have a qualifier of 1 to {} bytes", limits::name_bytes));
      }
      require_prose(qualifier, limits::name_bytes);
      add_cell(static_cast<int>(family), qualifier, std::move(value));
    });
  });
}

void RowBuilder::add_cell(int column, std::string qualifier, Value value) {
  constexpr std::size_t usual_cells = 6;
  if (cells_.empty()) {
    cells_.reserve(usual_cells);
    cells_.push_back({row_marker, {}, stamp_.written, stamp_.expires, ""});
  }
  if (std::holds_alternative<Null>(value)) {
    cells_.push_back({column, std::move(qualifier), stamp_.written, stamp_.received, {}});
  } else {
    cells_.push_back({column, std::move(qualifier), stamp_.written, stamp_.expires,
                      serialize(schema_.column(column).type, std::move(value))});
  }
}

StoredRow RowBuilder::take_upsert() {
  const auto has_value = [](const Cell& cell) { return cell.value.has_value(); };
  if (cells_.empty()) {
    cells_.push_back({row_marker, {}, stamp_.written, stamp_.expires, ""});
  } else if (std::none_of(cells_.begin() + 1, cells_.end(), has_value)) {
    // Deleting cells must not bring a row into being.
    cells_.erase(cells_.begin());
  }
  return take_row();
}

StoredRow RowBuilder::take_delete() {
  if (!cells_.empty()) {
    throw InvalidInput(pointer_step(schema_.column(cells_.back().column).name),
                       "is not part of the key; to delete one cell, write null to it");
  }
  cells_.push_back({whole_row, {}, stamp_.written, stamp_.received, {}});
  return take_row();
}

StoredRow RowBuilder::take_row() {
  StoredRow row{.cells = std::exchange(cells_, {})};
  const std::size_t partition_size = schema_.partition_key().size();
  const std::optional<Bucketing>& bucket = schema_.definition().bucket;
  for (std::size_t place = 0; place < key_.size(); ++place) {
    const KeyColumn& part = schema_.key()[place];
    const std::optional<std::string> bytes = std::exchange(key_[place], std::nullopt);
    within(schema_.column(part.column).name, [&] {
      if (!bytes) throw InvalidValue("is required, as it is part of the key");
      if (bytes->empty() && place < partition_size) throw InvalidValue("must not be empty");
      append_to_key(place < partition_size ? row.partition.key : row.clustering, part, *bytes);
      if (row.partition.key.size() + row.clustering.size() > limits::row_key_bytes) {
        throw InvalidValue(
            fmt::format("must not take the row's key past {} bytes", limits::row_key_bytes));
      }
    });
    if (bucket && place == partition_size) {
      row.partition.bucket =
          bucket_start(bucket->width, std::get<Time>(deserialize(part.type, *bytes)));
    }
  }
  row.partition.shard = shard_of(schema_, row.clustering);
  return row;
}

std::pair<std::string_view, std::string_view> split_qualifier(std::string_view name) {
  const std::size_t dot = name.find('.');
  if (dot == std::string_view::npos) return {name, {}};
  return {name.substr(0, dot), name.substr(dot + 1)};
}

StoredRow upsert_of(const Schema& schema, const Stamp& stamp, ColumnValues values) {
  return builder_with(schema, stamp, std::move(values)).take_upsert();
}

StoredRow delete_of(const Schema& schema, const Stamp& stamp, ColumnValues key) {
  return builder_with(schema, stamp, std::move(key)).take_delete();
}

}  // namespace ordercast::tables
