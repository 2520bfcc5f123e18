#include "domain/tables/query.hpp"

#include <boost/algorithm/hex.hpp>
#include <boost/crc.hpp>
#include <fmt/core.h>

#include "domain/tables/invalid_input.hpp"

namespace ordercast::tables {
namespace {

using KeyParts = std::vector<std::optional<std::string>>;

KeyParts key_parts(const Schema& schema, const ColumnValues& key) {
  KeyParts parts(schema.key().size());
  for (const auto& entry : key) {
    within(entry.first, [&] {
      const std::optional<std::size_t> place =
          schema.place_in_key(schema.column_named(entry.first));
      if (!place) {
        throw InvalidValue(
            "is not part of the key, and filtering by it would scan; declare a table that has it "
            "in its key");
      }
      parts[*place] = serialize(schema.key()[*place].type, entry.second);
    });
  }
  const std::size_t needed = std::max(schema.partition_key().size(), key.size());
  for (std::size_t place = 0; place < std::min(needed, parts.size()); ++place) {
    if (parts[place]) continue;
    throw InvalidInput(pointer_step(schema.column(schema.key()[place].column).name),
                       "is required: without this key column the query would scan");
  }
  return parts;
}

// Ties a cursor to the key and direction that it was made for.
std::string cursor_seal(const QueryPath& path) {
  boost::crc_32_type hash;
  hash.process_bytes(path.partition_key.data(), path.partition_key.size());
  hash.process_byte(path.slice.reverse ? 1 : 0);
  return fmt::format("{:08x}", hash.checksum());
}

Bound bound_of_cursor(const Schema& schema, const QueryPath& path, std::string_view cursor) {
  const std::string seal = cursor_seal(path);
  try {
    if (cursor.starts_with(seal + 'i') || cursor.starts_with(seal + 'x')) {
      Bound bound{boost::algorithm::unhex(std::string(cursor.substr(seal.size() + 1))),
                  cursor[seal.size()] == 'i'};
      key_values(schema.clustering(), bound.prefix);
      return bound;
    }
  } catch (const boost::algorithm::hex_decode_error&) {
    throw InvalidValue("must be a next_cursor, unchanged");
  }
  throw InvalidValue("must be the next_cursor of a query with the same key and direction");
}

}  // namespace

void Slice::start_at(Bound start) {
  Slice moved = *this;
  (reverse ? moved.high : moved.low) = std::move(start);
  const std::string lead(1, '\0');
  const auto before = byte_range(lead, *this);
  const auto after = byte_range(lead, moved);
  if (after.first >= before.first && after.second <= before.second) *this = std::move(moved);
}

std::pair<std::string, std::string> byte_range(const std::string& lead, const Slice& slice) {
  std::string low = lead + slice.low.prefix;
  std::string high = lead + slice.high.prefix;
  return {slice.low.inclusive ? low : past_prefix(low),
          slice.high.inclusive ? past_prefix(high) : high};
}

const KeyColumn& range_column(const Schema& schema, const ColumnValues& key) {
  const std::size_t place = std::max(schema.partition_key().size(), key.size());
  if (place >= schema.key().size()) {
    throw InvalidValue("needs a clustering column that the key leaves open");
  }
  return schema.key()[place];
}

QueryPath path_of(const Schema& schema, const Query& query) {
  const KeyParts parts = within("key", [&] { return key_parts(schema, query.key); });
  QueryPath path;
  std::string prefix;
  for (std::size_t place = 0; place < parts.size() && parts[place]; ++place) {
    append_to_key(place < schema.partition_key().size() ? path.partition_key : prefix,
                  schema.key()[place], *parts[place]);
  }
  path.slice = {.low = {prefix}, .high = {prefix}, .reverse = query.reverse};
  const auto narrow = [&](const Value& value, bool is_from) {
    if (std::holds_alternative<Null>(value)) return;
    const KeyColumn& column = range_column(schema, query.key);
    Bound& bound = is_from == (column.order == Order::ascending) ? path.slice.low : path.slice.high;
    append_to_key(bound.prefix, column, serialize(column.type, value));
    bound.inclusive = is_from;
  };
  within("from", [&] { narrow(query.from, true); });
  within("to", [&] { narrow(query.to, false); });
  if (!query.cursor.empty()) {
    within("cursor", [&] { path.slice.start_at(bound_of_cursor(schema, path, query.cursor)); });
  }
  return path;
}

std::string cursor_at(const QueryPath& path, const Bound& start) {
  return cursor_seal(path) + (start.inclusive ? 'i' : 'x') +
         boost::algorithm::hex_lower(start.prefix);
}

Selection::Selection(const Schema& schema, const std::vector<std::string>& names) {
  if (names.size() > limits::selected_columns) {
    throw InvalidValue(fmt::format("must number at most {}", limits::selected_columns));
  }
  for (std::size_t i = 0; i < names.size(); ++i) {
    within(i, [&] {
      const auto [name, qualifier] = split_qualifier(names[i]);
      const std::size_t column = schema.column_named(name);
      if (!qualifier.empty() && !schema.column(column).is_family) {
        throw InvalidValue("must not have a qualifier, as the column is not a map");
      }
      chosen_.emplace(column, qualifier);
    });
  }
}

bool Selection::includes(const Cell& cell) const {
  return cell.column >= 0 && (chosen_.empty() || chosen_.contains({cell.column, ""}) ||
                              chosen_.contains({cell.column, cell.qualifier}));
}

Value FoundRow::value(const Schema& schema, std::string_view name) const {
  const auto path = split_qualifier(name);
  const std::size_t column = schema.column_named(path.first);
  if (const std::optional<std::size_t> place = schema.place_in_key(column)) return key.at(*place);
  const auto found = std::ranges::find_if(fields, [&](const Field& field) {
    return field.column == column && field.qualifier == path.second;
  });
  return found == fields.end() ? Value() : found->value;
}

std::vector<Field> fields_of(const Schema& schema, const Cells& live, const Selection& selection,
                             int versions) {
  std::vector<Field> fields;
  fields.reserve(live.size());
  int version = 0;
  for (std::size_t i = 0; i < live.size(); ++i) {
    const Cell& cell = live[i];
    version = i > 0 && cell.is_version_of(live[i - 1]) ? version + 1 : 0;
    // Another process may have added a column since this schema was read.
    const bool is_known = cell.column < std::ssize(schema.definition().columns);
    if (version >= versions || !is_known || !selection.includes(cell)) continue;
    fields.push_back({static_cast<std::size_t>(cell.column), cell.qualifier,
                      deserialize(schema.column(cell.column).type, *cell.value), cell.written,
                      cell.expires});
  }
  return fields;
}

FoundRow present(const Schema& schema, const StoredRow& row, const Selection& selection,
                 int versions) {
  return {key_values(schema.key(), row.partition.key + row.clustering),
          fields_of(schema, row.cells, selection, versions)};
}

}  // namespace ordercast::tables
