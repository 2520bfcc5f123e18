#include "tests/fuzz/target.hpp"

#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>

#include "domain/values/invalid_value.hpp"
#include "web/http/problem.hpp"

namespace ordercast::fuzz {
namespace {

std::map<std::string, const Target*>& targets() {
  static std::map<std::string, const Target*> all;
  return all;
}

const Target* chosen = nullptr;

}  // namespace

Target::Target(std::string name, std::vector<std::string> seeds,
               std::function<void(std::string_view)> run)
    : name(std::move(name)), seeds(std::move(seeds)), run(std::move(run)) {
  targets()[this->name] = this;
}

void check(bool holds, std::string_view property) {
  if (holds) return;
  std::cerr << "This does not hold: " << property << '\n';
  std::abort();
}

std::string take_line(std::string_view& text) {
  std::string line(text.substr(0, text.find('\n')));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  return line;
}

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.

// Writes the seeds of $FUZZ_TARGET to the folder $FUZZ_SEEDS. Without a target it lists them all.
extern "C" int LLVMFuzzerInitialize(int*, char***) {
  const char* name = secure_getenv("FUZZ_TARGET");
  if (name == nullptr || !targets().contains(name)) {
    for (const auto& [each, target] : targets()) std::cout << each << '\n';
    std::cout.flush();
    std::_Exit(name == nullptr ? 0 : 2);
  }
  chosen = targets()[name];
  const char* folder = secure_getenv("FUZZ_SEEDS");
  for (std::size_t i = 0; folder != nullptr && i < chosen->seeds.size(); ++i) {
    std::ofstream(std::filesystem::path(folder) / ("seed-" + std::to_string(i)))
        << chosen->seeds[i];
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  try {
    chosen->run({bytes, size});
  } catch (const Problem& problem) {
    check(problem.response().status < 500, "a refusal blames the input");
  } catch (const InvalidValue& refusal) {
    check(*refusal.what() != '\0', "a refusal says why");
  }
  return 0;
}

// NOLINTEND(readability-identifier-naming)

}  // namespace ordercast::fuzz
