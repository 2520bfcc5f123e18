#include "persistence/schemas/pattern.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include "domain/values/invalid_value.hpp"
#include "persistence/schemas/limits.hpp"

namespace ordercast::schemas {
namespace {

// JavaScript's \s takes in Unicode's spaces, and its dot leaves out every line break.
constexpr std::string_view spaces = R"(\t-\r\p{Z}\x{FEFF})";
constexpr std::string_view dot = R"([^\n\r\x{2028}\x{2029}])";

bool take(re2::StringPiece& rest, const char* prefix) {
  if (!rest.starts_with(prefix)) return false;
  rest.remove_prefix(std::string_view(prefix).size());
  return true;
}

// Takes one escape from `rest`, whose backslash has been taken.
std::string translate_escape(re2::StringPiece& rest, bool is_in_class) {
  static const RE2 pair(R"(u([dD][89abAB][[:xdigit:]]{2})\\u([dD][c-fC-F][[:xdigit:]]{2}))");
  static const RE2 unit(R"(u([[:xdigit:]]{4}))");
  static const RE2 braced(R"(u\{([[:xdigit:]]{1,6})\})");
  static const RE2 control("c([A-Za-z])");
  const auto code_point = [](int code) { return fmt::format(R"(\x{{{:X}}})", code); };
  int code = 0;
  int low = 0;
  char letter = 0;
  if (RE2::Consume(&rest, pair, RE2::Hex(&code), RE2::Hex(&low))) {
    return code_point(0x10000 + (code - 0xD800) * 0x400 + (low - 0xDC00));
  }
  if (RE2::Consume(&rest, unit, RE2::Hex(&code)) || RE2::Consume(&rest, braced, RE2::Hex(&code))) {
    return code_point(code);
  }
  if (RE2::Consume(&rest, control, &letter)) return code_point(letter % 32);
  if (take(rest, "s")) return is_in_class ? std::string(spaces) : fmt::format("[{}]", spaces);
  if (!is_in_class && take(rest, "S")) return fmt::format("[^{}]", spaces);
  if (rest.empty()) return "\\";
  std::string same{'\\', rest[0]};
  rest.remove_prefix(1);
  return same;
}

std::string translate(const std::string& pattern) {
  static const RE2 named_group(R"(\(\?<\w+>)");
  std::string translated;
  bool is_in_class = false;
  for (re2::StringPiece rest(pattern); !rest.empty();) {
    if (take(rest, "\\")) {
      translated += translate_escape(rest, is_in_class);
    } else if (!is_in_class && take(rest, ".")) {
      translated += dot;
    } else if (!is_in_class && take(rest, "[^]")) {
      translated += R"([\s\S])";
    } else if (!is_in_class && RE2::Consume(&rest, named_group)) {
      translated += '(';
    } else {
      is_in_class = is_in_class ? rest[0] != ']' : rest[0] == '[';
      translated += rest[0];
      rest.remove_prefix(1);
    }
  }
  return translated;
}

}  // namespace

Pattern::Pattern(std::string text) : text_(std::move(text)) {
  if (text_.size() > limits::pattern_bytes) {
    throw InvalidValue(fmt::format("must be a pattern of at most {} bytes", limits::pattern_bytes));
  }
  RE2::Options options(RE2::Quiet);
  options.set_never_capture(true);
  options.set_max_mem(std::int64_t{2} << 20);
  compiled_ = std::make_shared<const RE2>(translate(text_), options);
  if (!compiled_->ok()) {
    throw InvalidValue(
        "must be a pattern that runs in linear time, so without look-arounds, back-references or "
        "counts above 1000: " +
        compiled_->error());
  }
}

const std::string& Pattern::translation() const {
  return compiled_->pattern();
}

std::size_t Pattern::instructions() const {
  return compiled_->ProgramSize();
}

bool Pattern::matches(std::string_view text) const {
  return RE2::PartialMatch(text, *compiled_);
}

}  // namespace ordercast::schemas
