#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace re2 {
class RE2;
}

namespace ordercast::schemas {

// A regular expression in JavaScript's spelling, run by RE2 in time linear in the text.
class Pattern {
 public:
  // Throws InvalidValue, also for a look-around or back-reference, which need backtracking.
  explicit Pattern(std::string text);

  const std::string& text() const { return text_; }
  // The same in RE2's spelling.
  const std::string& translation() const;
  std::size_t instructions() const;

  // Anywhere in the text, unless the pattern is anchored.
  bool matches(std::string_view text) const;

 private:
  std::string text_;
  std::shared_ptr<const re2::RE2> compiled_;
};

}  // namespace ordercast::schemas
