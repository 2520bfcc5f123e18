#include <re2/re2.h>

#include "persistence/compatibility/samples.hpp"
#include "persistence/schemas/limits.hpp"

namespace ordercast::schemas {
namespace {

// Walks a pattern that RE2 has accepted, and writes one way through it.
struct PatternWalk {
  std::string alternatives() {
    const Descent descent(depth, limits::witness_depth);
    std::vector<std::string> choices(1);
    while (!rest.empty() && rest[0] != ')') {
      if (rest[0] == '|') {
        rest.remove_prefix(1);
        choices.emplace_back();
        continue;
      }
      const std::string piece = atom();
      for (std::size_t count = repetitions(); count > 0; --count) {
        budget.spend(1 + piece.size() / 8);
        choices.back() += piece;
      }
    }
    return choices[variant % choices.size()];
  }

  std::string atom() {
    static const RE2 group(R"(\((?:\?[^:)]*:)?)");
    static const RE2 assertion(R"([\^$]|\\[bBAz])");
    static const RE2 several(R"((\[(?:\\.|[^\]])*\]|\\[pPx]\{[^}]*\}|\\x..|\\[pP].|\\[a-zA-Z]))");
    static const RE2 literal(R"((?s)\\?(.))");
    std::string text;
    if (RE2::Consume(&rest, group)) {
      text = alternatives();
      if (!rest.empty()) rest.remove_prefix(1);
    } else if (RE2::Consume(&rest, several, &text)) {
      text = member_of(text);
    } else if (!RE2::Consume(&rest, assertion) && !RE2::Consume(&rest, literal, &text)) {
      rest = {};
    }
    return text;
  }

  // RE2 knows best what a class holds, so it is asked about likely characters.
  std::string member_of(const std::string& character_class) {
    budget.spend(character_class.contains("\\p") ? 1'000 : 50);
    const RE2 compiled(character_class, RE2::Quiet);
    std::vector<std::string> members;
    for (const auto& [first, last] : {std::pair{'a', 'z'}, {'A', 'Z'}, {'0', '9'}, {'\t', '~'}}) {
      for (char each = first; each <= last; ++each) {
        if (!RE2::FullMatch(std::string(1, each), compiled)) continue;
        members.emplace_back(1, each);
        break;
      }
    }
    for (const char* each : {"z", "Z", "9", "-", "_", "é", "Ж", "中"}) {
      if (RE2::FullMatch(each, compiled)) members.emplace_back(each);
    }
    return members.empty() ? "" : members[variant % members.size()];
  }

  std::size_t repetitions() {
    static const RE2 sign(R"(([*+?])\??)");
    static const RE2 counts(R"(\{(\d+)(,?)(\d*)\}\??)");
    char mark = 0;
    std::size_t least = 1;
    std::string comma;
    std::string most;
    if (RE2::Consume(&rest, sign, &mark)) {
      return mark == '?' ? std::min<std::size_t>(stretch, 1) : stretch + (mark == '+' ? 1 : 0);
    }
    if (!RE2::Consume(&rest, counts, &least, &comma, &most) || comma.empty()) return least;
    return most.empty() ? least + stretch : std::min(least + stretch, std::stoul(most));
  }

  re2::StringPiece rest;
  std::size_t stretch;
  std::size_t variant;
  Budget& budget;
  int depth = 0;
};

}  // namespace

std::string sample_matching(const Pattern& pattern, std::size_t stretch, std::size_t variant,
                            Budget& budget) {
  budget.spend(pattern.translation().size());
  return PatternWalk{pattern.translation(), stretch, variant, budget}.alternatives();
}

}  // namespace ordercast::schemas
