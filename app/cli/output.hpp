#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <fmt/core.h>

// Data goes to standard output, and all else to standard error.
namespace ordercast {

using TextRows = std::vector<std::vector<std::string>>;

// Each column is as wide as its widest cell. `alignments` has < or > for each.
void print_table(std::string_view alignments, const TextRows& rows);

// On one line. It is a template so that this header can do without nlohmann_json.
template <class Document>
void print_json(const Document& document) {
  fmt::print("{}\n", document.dump(-1, ' ', false, Document::error_handler_t::replace));
}

// Such as 1.25 GB.
std::string sized(double bytes);

}  // namespace ordercast
