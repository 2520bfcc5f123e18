#include "persistence/database/parameters.hpp"

#include <stdexcept>

namespace ordercast {

void SqlArray::add_text(std::string_view text) {
  if (!elements_.empty()) elements_ += ',';
  // Room for the worst case first, so that the loop over every byte of every payload only copies.
  const std::size_t start = elements_.size();
  elements_.resize(start + 2 * text.size() + 2);
  char* next = &elements_[start];
  *next++ = '"';
  for (const char byte : text) {
    if (byte == '"' || byte == '\\') *next++ = '\\';
    *next++ = byte;
  }
  *next++ = '"';
  elements_.resize(next - elements_.data());
}

void SqlArray::add_null() {
  elements_ += elements_.empty() ? "NULL" : ",NULL";
}

void SqlLines::add_text(std::string_view text) {
  if (text.empty() || text.contains('\n')) {
    throw std::logic_error("this value cannot travel as a line");
  }
  lines_.append(1, '\n').append(text);
}

}  // namespace ordercast
