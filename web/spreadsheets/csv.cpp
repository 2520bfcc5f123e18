#include "web/spreadsheets/csv.hpp"

#include <memory>

#include <csv.h>

#include "domain/limits.hpp"
#include "web/http/problem.hpp"

namespace ordercast {
namespace {

// Spreadsheets run a cell that starts with one of these. Apostrophes before it count too, so that
// adding one can be undone.
bool looks_like_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of('\'');
  return first != std::string_view::npos && std::string_view("=+-@\t\r").contains(text[first]);
}

// Collects what libcsv finds. Rows are handed on afterwards, so nothing is thrown through C.
struct FoundRows {
  static void on_cell(void* cell, std::size_t size, void* self) {
    CsvRow& row = static_cast<FoundRows*>(self)->current;
    if (row.size() < most_columns) row.emplace_back(static_cast<const char*>(cell), size);
  }

  static void on_row_end(int letter, void* self) {
    auto& found = *static_cast<FoundRows*>(self);
    const bool ends_crlf = letter == '\n' && found.last_end == '\r' && found.current.empty();
    if (!ends_crlf) found.rows.push_back(std::exchange(found.current, {}));
    found.last_end = letter;
  }

  // As many as a spreadsheet has.
  static constexpr std::size_t most_columns = 16'384;
  std::vector<CsvRow> rows;
  CsvRow current;
  int last_end = 0;
};

}  // namespace

std::size_t read_csv(std::string_view text, char separator,
                     const std::function<bool(std::size_t, const CsvRow&)>& take) {
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI);
  const std::unique_ptr<csv_parser, decltype(&csv_free)> owner(&parser, csv_free);
  csv_set_delim(&parser, separator);
  // The buffer of a long cell grows by this much at a time.
  constexpr std::size_t piece_bytes = 64 * 1024;
  csv_set_blk_size(&parser, piece_bytes);

  FoundRows found;
  std::size_t number = 0;
  for (bool is_last = false; !is_last;) {
    const std::string_view piece = text.substr(0, piece_bytes);
    text.remove_prefix(piece.size());
    is_last = piece.empty();
    const bool is_sound =
        is_last ? csv_fini(&parser, FoundRows::on_cell, FoundRows::on_row_end, &found) == 0
                : csv_parse(&parser, piece.data(), piece.size(), FoundRows::on_cell,
                            FoundRows::on_row_end, &found) == piece.size();
    for (const CsvRow& row : std::exchange(found.rows, {})) {
      if (!take(++number, row)) return 0;
    }
    if (!is_sound) return number + 1;
  }
  return 0;
}

std::string_view unguarded(std::string_view cell) {
  if (cell.size() > 2 && cell.starts_with("=\"") && cell.ends_with('"')) {
    return cell.substr(2, cell.size() - 3);
  }
  return cell.starts_with('\'') && looks_like_formula(cell) ? cell.substr(1) : cell;
}

void CsvWriter::add(std::string_view text) {
  const std::string cell = (looks_like_formula(text) ? "'" : "") + std::string(text);
  const std::size_t start = file_.size();
  file_.resize(start + csv_write(nullptr, 0, cell.data(), cell.size()));
  csv_write(&file_[start], file_.size() - start, cell.data(), cell.size());
  file_ += ',';
}

void CsvWriter::end_row() {
  file_.back() = '\r';
  file_ += '\n';
  if (++rows_ <= limits::exported_rows) return;
  throw Problem(422, "export_too_large",
                "A file holds at most " + std::to_string(limits::exported_rows) +
                    " rows. Ask for a shorter period, or read the list page by page.");
}

HttpResponse CsvWriter::download(std::string_view name) && {
  return {200,
          std::move(file_),
          {{"Content-Type", "text/csv; charset=utf-8"},
           {"Content-Disposition", "attachment; filename=" + std::string(name)}}};
}

}  // namespace ordercast
