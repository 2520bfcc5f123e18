#include <regex>
#include <span>

#include <boost/algorithm/string/iter_find.hpp>
#include <boost/algorithm/string/join.hpp>
#include <boost/algorithm/string/replace.hpp>

#include "tests/support/paths.hpp"
#include "tests/support/service/memory.hpp"
#include "tests/support/service/shop_test.hpp"

namespace ordercast::test {
namespace {

// A reader who types a page's commands in an empty checkout, but for the build.
class Manual : public testing::Test {
 protected:
  Manual() {
    create_directory(checkout.path() / "build");
    std::filesystem::create_symlink(binary_path(), checkout.path() / "build/ordercast");
  }

  static std::vector<std::string> blocks_of(const std::string& page, const std::string& language) {
    const std::string text = text_of_file(source_path(page));
    std::vector<std::string> pieces;
    boost::iter_split(pieces, text, boost::first_finder("```"));
    std::vector<std::string> blocks;
    for (const std::string& piece : pieces) {
      if (piece.starts_with(language + '\n')) blocks.push_back(piece.substr(language.size() + 1));
    }
    return blocks;
  }

  // Runs the `scripts/run` line that serves.
  void serve_as_told(const std::string& page) {
    std::smatch line;
    const std::string first_block = blocks_of(page, "sh").at(0);
    ASSERT_TRUE(std::regex_search(first_block, line, std::regex(R"(scripts/run( +[-#].*)?\n)")));
    service.emplace(in_checkout("exec build/ordercast serve" + line.str(1)),
                    Arguments{"ORDERCAST_LISTEN=127.0.0.1:0"});
    address = service->await_output(R"(listening on http://(\S+)\n)");
    key = service->await_output(R"((oc_\S+))");
  }

  // Runs the later blocks in one shell. After each, the subscribers get time to catch up.
  Finished follow(const std::string& page) const {
    const std::vector<std::string> blocks = blocks_of(page, "sh");
    std::string script;
    for (const std::string& block : std::span(blocks).subspan(1)) {
      script += block + R"sh(timeout 60 sh -c 'until curl -s localhost:8420/v1/readers \
        -H "Authorization: Bearer $KEY" | jq -e "all(.data[]; .lag == 0)"; do :; done' >/dev/null
      )sh";
    }
    boost::replace_all(script, "localhost:8420", address);
    return run_to_end(in_checkout(script), {"KEY=" + key, "no_proxy=*"});
  }

  Arguments in_checkout(const std::string& script) const {
    return {"env", "-C", checkout.path(), "bash", "-euo", "pipefail", "-c", script};
  }

  TemporaryFolder checkout;
  std::optional<Process> service;
  std::string address;
  std::string key;
};

TEST_F(Manual, TheQuickStartTakesAnOrder) {
  serve_as_told("README.md");
  const Finished typed = follow("README.md");
  EXPECT_EQ(typed.exit_code, 0) << typed.output;
  EXPECT_THAT(typed.output, testing::HasSubstr(R"("status":"confirmed")"));
}

TEST_F(Manual, TheFirstCheckoutPrintsWhatItsPageShows) {
  const std::string page = "docs/first-checkout.md";
  serve_as_told(page);
  const Finished typed = follow(page);
  EXPECT_EQ(typed.exit_code, 0);
  EXPECT_EQ(typed.output, boost::join(blocks_of(page, "text"), ""));
}

}  // namespace
}  // namespace ordercast::test
