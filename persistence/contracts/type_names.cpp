#include "persistence/contracts/type_names.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include <fmt/core.h>

namespace ordercast::schemas {
namespace {

using Words = std::vector<std::string>;

// In lower case. OrderPlaced, order-placed and order.placed have the same ones.
Words words_of(std::string_view name) {
  Words words;
  char last = '.';
  for (const char each : name) {
    const auto is_capital = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
    const auto is_mark = [](char letter) { return std::string_view("._- /:").contains(letter); };
    if (!is_mark(each)) {
      if (is_mark(last) || (is_capital(each) && !is_capital(last))) words.emplace_back();
      words.back() += is_capital(each) ? char(each - 'A' + 'a') : each;
    }
    last = each;
  }
  return words;
}

std::string joined(const Words& words) {
  return words | std::views::join | std::ranges::to<std::string>();
}

bool is_past(const std::string& word) {
  static const std::set<std::string_view> irregular{
      "begun",  "bought", "bound", "broken", "built",     "chosen", "cut",    "done",
      "found",  "frozen", "given", "gone",   "held",      "hidden", "kept",   "left",
      "lost",   "made",   "met",   "paid",   "put",       "read",   "reset",  "run",
      "seen",   "sent",   "set",   "shown",  "shut",      "sold",   "spent",  "split",
      "stolen", "taken",  "told",  "undone", "withdrawn", "won",    "written"};
  static const std::set<std::string_view> lookalikes{"exceed", "feed", "need",  "proceed",
                                                     "red",    "seed", "speed", "succeed"};
  return irregular.contains(word) || (word.ends_with("ed") && !lookalikes.contains(word));
}

// Without plurals and word order, and with one verb for each meaning.
std::string meaning_of(Words words) {
  static const std::map<std::string_view, const char*> synonyms{
      {"created", "placed"},      {"submitted", "placed"},  {"accepted", "confirmed"},
      {"canceled", "cancelled"},  {"aborted", "cancelled"}, {"dispatched", "shipped"},
      {"sent", "shipped"},        {"fulfilled", "shipped"}, {"refused", "rejected"},
      {"declined", "rejected"},   {"denied", "rejected"},   {"charged", "captured"},
      {"reimbursed", "refunded"}, {"inventory", "stock"},   {"removed", "deleted"}};
  for (std::string& word : words) {
    if (word.ends_with('s')) word.pop_back();
    if (synonyms.contains(word)) word = synonyms.at(word);
  }
  std::ranges::sort(words);
  return joined(words);
}

std::size_t edit_distance(std::string_view one, std::string_view other) {
  std::vector<std::size_t> row(other.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : one) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == other[i - 1] ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

Verdict check_type_name(const std::string& name, const std::vector<std::string>& existing) {
  const auto finding = [&](const char* rule, const std::string& detail) {
    return Finding{rule, name, fmt::format("{}: {} {}.", rule, name, detail)};
  };
  const Words words = words_of(name);
  Verdict verdict;
  if (!name.contains('.') || words.size() < 2 ||
      name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789._") != std::string::npos) {
    verdict.warnings.push_back(
        finding("NAME_MALFORMED", "should be in lower case with dots, like order.hold_extended"));
  }
  if (words.size() < 2 || std::none_of(words.begin() + 1, words.end(), is_past)) {
    verdict.warnings.push_back(
        finding("NAME_NOT_PAST_TENSE", "should say what has happened, like order.shipped"));
  } else if (const std::string fact = joined({words.begin() + 1, words.end()});
             std::set<std::string_view>{"changed", "modified", "updated", "statechanged",
                                        "statuschanged", "statusupdated"}
                 .contains(fact)) {
    verdict.warnings.push_back(
        finding("NAME_VAGUE", "stands for many facts; give each a name of its own"));
  }
  for (const std::string& other : existing) {
    const Words others = words_of(other);
    if (other == name) continue;
    if (joined(others) == joined(words)) {
      verdict.refusals.push_back(finding("NAME_DUPLICATE", "is another spelling of " + other));
    } else if (meaning_of(others) == meaning_of(words) ||
               edit_distance(joined(others), joined(words)) <= (name.size() < 12 ? 1U : 2U)) {
      verdict.warnings.push_back(
          finding("NAME_NEAR_DUPLICATE", "may name the same fact as " + other));
    }
  }
  return verdict;
}

}  // namespace ordercast::schemas
