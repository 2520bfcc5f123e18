#pragma once

#include <atomic>
#include <cstddef>
#include <memory>

namespace ordercast {

// A limited amount of something, such as bytes, that work in progress takes shares of. Safe to use
// from any thread, and a share may outlive it.
class Budget {
 public:
  // Given back when the last copy goes.
  using Share = std::shared_ptr<const void>;

  explicit Budget(std::size_t size) : size_(size) {}

  bool is_spent() const { return *taken_ >= size_; }

  // Null if the budget is spent. The last share may overdraw it, so that no amount is too large
  // ever to be granted.
  Share take(std::size_t amount) {
    if (is_spent()) return nullptr;
    *taken_ += amount;
    return {taken_.get(), [taken = taken_, amount](const void*) { *taken -= amount; }};
  }

 private:
  std::size_t size_;
  std::shared_ptr<std::atomic<std::size_t>> taken_ = std::make_shared<std::atomic<std::size_t>>();
};

}  // namespace ordercast
