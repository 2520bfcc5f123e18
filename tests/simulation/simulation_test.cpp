#include <csignal>
#include <cstdlib>
#include <cstring>

#include <fmt/ranges.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include "tests/simulation/world.hpp"

namespace ordercast::test {
namespace {

std::uint64_t setting(const char* variable, std::uint64_t otherwise) {
  const char* text = secure_getenv(variable);
  return text != nullptr ? std::stoull(text) : otherwise;
}

// A failed assertion or a crash names its seed too.
std::array<char, 100> last_words;
void say_last_words(int signal) {
  std::ignore = write(STDERR_FILENO, last_words.data(), std::strlen(last_words.data()));
  _exit(128 + signal);
}

std::string advice_for(std::uint64_t seed) {
  return fmt::format("Seed {0} fails; `scripts/simulate 1 {0}` repeats it.\n", seed);
}

class Simulation : public testing::Test {
 protected:
  Simulation() {
    spdlog::set_level(spdlog::level::off);
    for (const int signal : {SIGABRT, SIGSEGV}) std::signal(signal, say_last_words);
  }

  Fate run(std::uint64_t seed) {
    last_words.at(advice_for(seed).copy(last_words.data(), last_words.size() - 1)) = 0;
    Fate fate(seed);
    {
      World world(runtime_, vitals_, fate);
      world.live_through_faults();
      world.settle();
    }
    return fate;
  }

 private:
  ActorRuntime runtime_{ActorRuntime::Scheduling::stepped};
  std::shared_ptr<Vitals> vitals_ = std::make_shared<Vitals>();
};

TEST_F(Simulation, EverySeedKeepsThePromises) {
  const std::uint64_t first = setting("FIRST_SEED", 1);
  const std::uint64_t seeds = setting("SEEDS", 500);
  std::map<std::string, std::int64_t> happenings;
  for (std::uint64_t seed = first; seed < first + seeds; ++seed) {
    const Fate fate = run(seed);
    ASSERT_TRUE(fate.breaches.empty())
        << advice_for(seed) << fmt::format("{}", fmt::join(fate.breaches, "\n"));
    for (const auto& [happening, count] : fate.happenings) happenings[happening] += count;
  }
  for (const auto& [happening, count] : happenings) fmt::print("{:>10} {}\n", count, happening);
}

// Otherwise the simulation could pass for want of trouble.
TEST_F(Simulation, TheHardCasesAllOccur) {
  std::set<std::string> missing{"crash",
                                "failed commit",
                                "unclear commit",
                                "fenced writer",
                                "recovery past a mark",
                                "repeated answer",
                                "refusal",
                                "stopped actor",
                                "holds combined",
                                "lost provider reply",
                                "repeated webhook",
                                "replayed dead letter",
                                "order.rejected",
                                "order.expired",
                                "order.returned",
                                "order.late_payment_returned",
                                "order.late_hold_returned",
                                "payment.voided"};
  for (std::uint64_t seed = 1; seed <= 500 && !missing.empty(); ++seed) {
    for (const auto& [happening, count] : run(seed).happenings) missing.erase(happening);
  }
  EXPECT_EQ(missing, std::set<std::string>());
}

TEST_F(Simulation, ASeedRepeatsItselfWhateverRanBefore) {
  constexpr std::uint64_t seeds = 30;
  std::map<std::uint64_t, std::uint64_t> fingerprints;
  for (std::uint64_t seed = 1; seed <= seeds; ++seed) fingerprints[seed] = run(seed).fingerprint();
  for (std::uint64_t seed = seeds; seed >= 1; --seed)
    EXPECT_EQ(run(seed).fingerprint(), fingerprints[seed]) << seed;
}

}  // namespace
}  // namespace ordercast::test
