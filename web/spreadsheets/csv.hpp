#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "web/http/message.hpp"

namespace ordercast {

using CsvRow = std::vector<std::string>;

// Gives `take` each row, empty ones too, with its number as a spreadsheet shows it, until that
// returns false. Returns the number of the row whose quotes are broken, or 0.
std::size_t read_csv(std::string_view text, char separator,
                     const std::function<bool(std::size_t number, const CsvRow&)>& take);

// A cell's text, without what a spreadsheet or CsvWriter puts around text to keep it text.
std::string_view unguarded(std::string_view cell);

// Writes a file in which no text is taken for a formula.
class CsvWriter {
 public:
  explicit CsvWriter(std::string_view header) : file_(std::string(header) + "\r\n") {}

  // Throws a Problem past limits::exported_rows.
  template <class... Cells>
  void row(const Cells&... cells) {
    (add(cells), ...);
    end_row();
  }

  HttpResponse download(std::string_view name) &&;

 private:
  void add(std::string_view text);
  void add(std::int64_t number) { file_.append(std::to_string(number)) += ','; }
  void end_row();

  std::string file_;
  std::size_t rows_ = 0;
};

}  // namespace ordercast
