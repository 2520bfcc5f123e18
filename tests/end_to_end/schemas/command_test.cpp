#include <fstream>

#include <gmock/gmock.h>

#include "tests/support/paths.hpp"
#include "tests/support/service/api_client.hpp"
#include "tests/support/service/process.hpp"

namespace ordercast::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class SchemasCommand : public testing::Test {
 protected:
  std::string file(const std::string& name, const std::string& text) const {
    std::ofstream(folder.path() / name) << text;
    return folder.path() / name;
  }

  static Finished run(Arguments arguments) {
    arguments.insert(arguments.begin(), "schemas");
    return run_to_end(ordercast_command(arguments));
  }

  static std::map<std::string, std::string> files_in(const fs::path& path) {
    std::map<std::string, std::string> files;
    for (const auto& entry : fs::directory_iterator(path)) {
      std::getline(std::ifstream(entry.path()), files[entry.path().filename()], '\0');
    }
    return files;
  }

  TemporaryFolder folder;
};

TEST_F(SchemasCommand, ChecksTwoFilesAndExitsWithTheVerdict) {
  const std::string open = file("open.json", "\xEF\xBB\xBF{\"type\": \"object\"}\r\n");
  const std::string more =
      file("more.json", R"({"type": "object", "properties": {"a": {"type": "null"}}})");
  EXPECT_EQ(run({"check", open, more}).exit_code, 0);
  EXPECT_EQ(run({"check", open, more, "--policy", "strict", "--level", "FORWARD"}).exit_code, 0);
  const Finished strict = run({"check", open, more, "--policy", "STRICT", "--json"});
  EXPECT_EQ(strict.exit_code, 1);
  EXPECT_EQ(Json::parse(strict.output)["findings"][0]["witness"], Json({{"a", "a"}}));

  const Finished broken = run({"check", open, file("bad.json", R"({"minimum": "1"})")});
  EXPECT_EQ(broken.exit_code, 2);
  EXPECT_THAT(broken.output, HasSubstr("bad.json: #/minimum must be a number"));
  EXPECT_THAT(run({"check", open, file("wide.json", std::string("\xFF\xFE{\0}\0", 6))}).output,
              HasSubstr("UTF-16"));
}

TEST_F(SchemasCommand, ChecksAName) {
  EXPECT_EQ(run({"name", "parcel.collected"}).exit_code, 0);
  const Finished near = run({"name", "order.canceled"});
  EXPECT_EQ(near.exit_code, 1);
  EXPECT_THAT(near.output, HasSubstr("order.cancelled"));
}

TEST_F(SchemasCommand, FindsThatThisBuildKeepsThePublishedContracts) {
  const fs::path published = source_path("docs/contracts");
  fs::copy(published, folder.path());
  const Finished exported = run({"export", folder.path()});
  ASSERT_EQ(exported.exit_code, 0) << exported.output;
  EXPECT_TRUE(files_in(folder.path()) == files_in(published))
      << "The change is compatible. Publish it with: ordercast schemas export docs/contracts";
}

TEST_F(SchemasCommand, ExportsNothingOverAContractThatItWouldBreak) {
  const std::string name = "order.paid.v1.json";
  const Json published = Json::parse(std::ifstream(source_path("docs/contracts/" + name)));
  for (const auto& [patch, rule] :
       {std::pair{R"({"properties": {"amount": {"type": "string"}}})", "TYPE_CHANGED"},
        {R"({"properties": {"coupon": {"type": "string"}}})", "FIELD_REMOVED"},
        {R"({"properties": {"currency": null}, "required": []})", "REQUIRED_ATTRIBUTE_ADDED"}}) {
    Json earlier = published;
    earlier.merge_patch(Json::parse(patch));
    file(name, earlier.dump());
    const Finished exported = run({"export", folder.path()});
    EXPECT_EQ(exported.exit_code, 1);
    EXPECT_THAT(exported.output, HasSubstr(rule));
    EXPECT_EQ(files_in(folder.path()).size(), 1);
  }
  file(name, published.dump());
  file("order.paid.v7.json", "{}");
  EXPECT_THAT(run({"export", folder.path()}).output, HasSubstr("CONTRACT_REMOVED"));
}

}  // namespace
}  // namespace ordercast::test
