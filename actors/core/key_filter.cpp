#include "actors/core/key_filter.hpp"

namespace ordercast {
namespace {

// At this many, about one new key in twenty is looked up in vain.
constexpr std::size_t most_keys_per_word = 8;
constexpr std::size_t growth = 4;

}  // namespace

// Three bits of one word, so that a key costs one cache miss.
std::pair<std::size_t, KeyFilter::Word> KeyFilter::place_of(std::string_view key) const {
  const std::uint64_t hash = std::hash<std::string_view>()(key);
  const auto bit = [&](int shift) { return Word{1} << (hash >> shift & 63); };
  return {(hash >> 18) % word_count_, bit(0) | bit(6) | bit(12)};
}

bool KeyFilter::may_hold(std::string_view key) const {
  if (stage_ != Stage::complete) return true;
  if (words_.empty()) return false;
  const auto [word, bits] = place_of(key);
  return (words_[word] & bits) == bits;
}

void KeyFilter::add(std::string_view key) {
  if (stage_ == Stage::given_up) return;
  words_.resize(word_count_);
  const auto [word, bits] = place_of(key);
  keys_ += std::size_t((words_[word] & bits) != bits);
  words_[word] |= bits;
  if (stage_ == Stage::complete && keys_ > word_count_ * most_keys_per_word) {
    start_again(word_count_ * growth);
  }
}

std::optional<std::string> KeyFilter::ask_for_page() {
  if (stage_ != Stage::wants_page) return std::nullopt;
  stage_ = Stage::awaits_page;
  return listed_up_to_;
}

void KeyFilter::add_page(const std::vector<std::string>& keys) {
  for (const std::string& key : keys) add(key);
  stage_ = keys.empty() ? Stage::complete : Stage::wants_page;
  if (!keys.empty()) listed_up_to_ = keys.back();
  // Half is left for new keys, so that listing stays rare.
  if (keys_ * 2 <= word_count_ * most_keys_per_word) return;
  if (word_count_ < most_words_) return start_again(word_count_ * growth);
  words_ = std::vector<Word>();
  stage_ = Stage::given_up;
}

// A page that is on its way would be taken for the first.
void KeyFilter::forget_if_over(std::size_t bytes) {
  if (stage_ != Stage::awaits_page && words_.size() * sizeof(Word) > bytes)
    start_again(word_count_);
}

void KeyFilter::start_again(std::size_t word_count) {
  word_count_ = std::min(word_count, most_words_);
  words_ = std::vector<Word>();
  keys_ = 0;
  stage_ = Stage::wants_page;
  listed_up_to_.clear();
}

}  // namespace ordercast
