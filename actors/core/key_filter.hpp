#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "domain/limits.hpp"

namespace ordercast {

// A Bloom filter over the stored idempotency keys, which spares nearly every new key its lookup.
//
// It learns them page by page, and rules nothing out until it has seen the last. When it is full it
// starts again at a larger size, which also rids it of expired keys. If even the largest size is
// too small, it gives up.
class KeyFilter {
 public:
  explicit KeyFilter(std::size_t most_bytes = limits::key_filter_bytes)
      : most_words_(most_bytes / sizeof(Word)) {}

  bool may_hold(std::string_view key) const;
  // For a key whose commit is over, and that a page may therefore have missed.
  void add(std::string_view key);

  // The key after which the next page starts. None unless one is needed and not yet asked for.
  std::optional<std::string> ask_for_page();
  // In order. An empty one is the last.
  void add_page(const std::vector<std::string>& keys);

  // Gives its memory back if that is more, and learns the keys anew when it is next used.
  void forget_if_over(std::size_t bytes);

 private:
  using Word = std::uint64_t;
  enum class Stage { wants_page, awaits_page, complete, given_up };

  std::pair<std::size_t, Word> place_of(std::string_view key) const;
  void start_again(std::size_t word_count);

  std::size_t most_words_;
  std::size_t word_count_ = std::min<std::size_t>(8'192, most_words_);
  // Empty until a key is added.
  std::vector<Word> words_;
  std::size_t keys_ = 0;
  Stage stage_ = Stage::wants_page;
  std::string listed_up_to_;
};

}  // namespace ordercast
