#pragma once

#include <atomic>
#include <span>

#include "actors/core/core.hpp"
#include "web/http/route.hpp"

namespace ordercast {

// Imports stock files, one at a time and on a thread of its own.
//
// A file is checked whole, against the stock as it is, before any of it is applied. Its rows then
// go through the core as ordinary counts, a few hundred at a time, so orders keep flowing.
class StockImporter {
 public:
  StockImporter(Core& core, const std::string& database_url)
      : core_(core), thread_(database_url, 1) {}

  Routes routes();

 private:
  void admit(HttpRequest http, const Respond& respond);
  void import(const HttpRequest& http, Database& database, const Respond& respond);
  void apply(std::span<const CountStock> counts);

  Core& core_;
  // Each import that waits or runs holds a copy.
  std::shared_ptr<const void> ticket_ = std::make_shared<const char>();
  std::atomic<std::size_t> to_apply_ = 0;
  std::atomic<std::size_t> applied_ = 0;
  DatabasePool thread_;
};

}  // namespace ordercast
