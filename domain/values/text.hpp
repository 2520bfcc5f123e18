#pragma once

#include <compare>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "domain/limits.hpp"

namespace ordercast {

// One line of UTF-8 with no space at either end: something that people type to find a thing.
void require_name(std::string_view text);
// Any UTF-8 without NUL, which PostgreSQL cannot store.
void require_prose(std::string_view text, std::size_t most_bytes);

template <class Tag, void (*Require)(std::string_view)>
class Text {
 public:
  explicit Text(std::string text) : text_(std::move(text)) { Require(text_); }

  const std::string& text() const { return text_; }
  auto operator<=>(const Text&) const = default;

 private:
  std::string text_;
};

inline void require_note(std::string_view text) {
  require_prose(text, limits::note_bytes);
}
inline void require_document(std::string_view text) {
  require_prose(text, limits::document_bytes);
}

using Sku = Text<struct SkuTag, require_name>;
using Location = Text<struct LocationTag, require_name>;
using CustomerId = Text<struct CustomerIdTag, require_name>;
// A name that only has meaning outside: a reference, carrier, tracking number or payment method.
using Label = Text<struct LabelTag, require_name>;
using Note = Text<struct NoteTag, require_note>;
// Structured data of the storefront's, which the rules carry along and never read.
using Document = Text<struct DocumentTag, require_document>;

}  // namespace ordercast
