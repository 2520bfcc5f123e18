#include "domain/tables/cells.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace ordercast::tables {
namespace {

// On a tie a delete wins, then an expiring cell, then the later expiry, then the greater bytes.
auto precedence(const Cell& cell) {
  return std::tuple(cell.written, !cell.value, cell.expires != never, cell.expires,
                    std::string_view(cell.value ? std::string_view(*cell.value) : ""));
}

bool comes_before(const Cell& left, const Cell& right) {
  if (left.column != right.column) return left.column < right.column;
  if (left.qualifier != right.qualifier) return left.qualifier < right.qualifier;
  return precedence(left) > precedence(right);
}

// Calls `keep_count` with the versions of each cell in turn, and keeps that many of the first.
template <class KeepCount>
void trim_versions(Cells& cells, const KeepCount& keep_count) {
  auto kept = cells.begin();
  for (auto first = cells.begin(); first != cells.end();) {
    const auto last = std::find_if(first + 1, cells.end(),
                                   [&](const Cell& cell) { return !cell.is_version_of(*first); });
    const std::ptrdiff_t count = keep_count(std::span(first, last));
    kept = kept == first ? kept + count : std::move(first, first + count, kept);
    first = last;
  }
  cells.erase(kept, cells.end());
}

}  // namespace

void reconcile(Cells& cells, int versions) {
  if (!std::ranges::is_sorted(cells, comes_before)) std::ranges::sort(cells, comes_before);
  const auto ties = std::ranges::unique(cells, [](const Cell& left, const Cell& right) {
    return left.is_version_of(right) && left.written == right.written;
  });
  cells.erase(ties.begin(), ties.end());

  Time row_deleted = Time::min();
  Time column_deleted = Time::min();
  int column = whole_row;
  trim_versions(cells, [&](std::span<const Cell> newest_first) {
    if (std::exchange(column, newest_first[0].column) != column) column_deleted = row_deleted;
    std::ptrdiff_t count = 0;
    for (const Cell& cell : newest_first) {
      if (cell.written <= column_deleted || count == (column < 0 ? 1 : versions)) break;
      ++count;
      if (cell.value) continue;
      if (column == whole_row) row_deleted = cell.written;
      if (cell.qualifier.empty()) column_deleted = cell.written;
      break;
    }
    return count;
  });
}

void merge_into(Cells& cells, Cells others, int versions) {
  std::ranges::move(others, std::back_inserter(cells));
  reconcile(cells, versions);
}

void coalesce(std::vector<StoredRow>& rows, int versions) {
  const auto key = [](const StoredRow* row) { return std::tie(row->partition, row->clustering); };
  std::vector<StoredRow*> sorted;
  sorted.reserve(rows.size());
  for (StoredRow& row : rows) sorted.push_back(&row);
  std::ranges::sort(sorted, {}, key);

  std::vector<StoredRow> merged;
  merged.reserve(rows.size());
  for (StoredRow* row : sorted) {
    if (!merged.empty() && key(&merged.back()) == key(row)) {
      std::ranges::move(row->cells, std::back_inserter(merged.back().cells));
    } else {
      merged.push_back(std::move(*row));
    }
  }
  for (StoredRow& row : merged) reconcile(row.cells, versions);
  rows = std::move(merged);
}

Cells live_cells(Cells cells, Time now) {
  trim_versions(cells, [&](std::span<const Cell> newest_first) {
    const auto is_dead = [&](const Cell& cell) { return !cell.value || cell.expires <= now; };
    return std::ranges::find_if(newest_first, is_dead) - newest_first.begin();
  });
  return cells;
}

Time purge_time(const Cell& cell, std::chrono::seconds grace) {
  return cell.value ? std::max(cell.expires, cell.written + grace) : cell.expires + grace;
}

void purge(Cells& cells, std::chrono::seconds grace, Time now) {
  trim_versions(cells, [&](std::span<const Cell> newest_first) {
    const auto is_spent = [&](const Cell& cell) { return purge_time(cell, grace) <= now; };
    return std::ranges::find_if(newest_first, is_spent) - newest_first.begin();
  });
}

std::size_t size_in_bytes(const StoredRow& row) {
  std::size_t bytes = row.partition.key.size() + row.clustering.size();
  for (const Cell& cell : row.cells) {
    bytes += sizeof(Cell) + cell.qualifier.size() + (cell.value ? cell.value->size() : 0);
  }
  return bytes;
}

}  // namespace ordercast::tables
