#include "persistence/database/database_pool.hpp"

#include <latch>
#include <semaphore>

#include <gtest/gtest.h>

namespace ordercast::test {
namespace {

// The jobs can end only if all of them run at once. None connects.
TEST(DatabasePool, WakesAThreadForEachJob) {
  constexpr int threads = 4;
  std::counting_semaphore<> finished(0);
  DatabasePool pool("", threads);
  for (int round = 0; round < 200; ++round) {
    const auto together = std::make_shared<std::latch>(threads);
    for (int job = 0; job < threads; ++job) {
      pool.post([&finished, together](Database&) {
        together->arrive_and_wait();
        finished.release();
      });
    }
    for (int job = 0; job < threads; ++job) {
      ASSERT_TRUE(finished.try_acquire_for(std::chrono::seconds(30)));
    }
  }
}

}  // namespace
}  // namespace ordercast::test
