#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "domain/tables/key.hpp"

// The rules that decide which write wins. Merging is commutative, associative and idempotent, so
// neither the order of writes nor their repetition changes what is read.
namespace ordercast::tables {

constexpr Time never = Time::max();

// Two pseudo-columns: one whose tombstone deletes the row, and one whose cell keeps a row in
// being that has nothing but its key.
constexpr int whole_row = -2;
constexpr int row_marker = -1;

struct Cell {
  int column = 0;
  // Empty outside a family. A family's tombstone without a qualifier deletes all of it.
  std::string qualifier;
  Time written;
  // For a tombstone, the start of its grace period.
  Time expires = never;
  // Serialized. A tombstone has none.
  std::optional<std::string> value;

  bool is_version_of(const Cell& other) const {
    return column == other.column && qualifier == other.qualifier;
  }
  bool operator==(const Cell&) const = default;
};
using Cells = std::vector<Cell>;

// Both what a store holds of a row and a change to it.
struct StoredRow {
  Partition partition;
  std::string clustering;
  Cells cells;
};

// Sorts by column, qualifier and newest first, and drops whatever has lost.
void reconcile(Cells& cells, int versions);
void merge_into(Cells& cells, Cells others, int versions);
// Sorts rows by partition and clustering key, and merges those with one key.
void coalesce(std::vector<StoredRow>& rows, int versions);

// Of reconciled cells, the values that a read sees. An expired value hides its older versions.
Cells live_cells(Cells cells, Time now);

// When a cell has no more to say, even against a late older write.
Time purge_time(const Cell& cell, std::chrono::seconds grace);
void purge(Cells& cells, std::chrono::seconds grace, Time now);

std::size_t size_in_bytes(const StoredRow& row);

}  // namespace ordercast::tables
