#include <fstream>

#include "domain/limits.hpp"
#include "tests/support/service/shop_test.hpp"

namespace ordercast::test {
namespace {

using testing::HasSubstr;

class StockFiles : public ShopTest {
 protected:
  Response import(const std::string& file, const std::string& query = "",
                  const NamedValues& headers = {}) const {
    return service.start("POST", "/v1/stock/imports" + query, file, headers).get();
  }

  Finished stock_command(Arguments arguments) const {
    arguments.insert(arguments.begin(), "stock");
    return run_to_end(ordercast_command(arguments),
                      {"ORDERCAST_URL=" + service.address.url, "ORDERCAST_API_KEY=" + admin_key});
  }
};

TEST_F(StockFiles, WithAByteOrderMarkKeepASkusZerosAndSetItToZero) {
  stock("0017", 5);
  EXPECT_EQ(import("\xEF\xBB\xBFsku,on_hand\r\n0017,0\r\n").status, 201);
  EXPECT_EQ(level("0017")["on_hand"], 0);
  EXPECT_EQ(service.get("/v1/stock/17").status, 404);
}

TEST_F(StockFiles, AsSpreadsheetsSaveThemGiveTheCleanFilesResult) {
  ASSERT_EQ(import("sku,on_hand,location\n007,1200,north\n\"a,b\",3,\n").body["new_skus"], 2);
  for (const char* file : {
           "SKU;On hand;Location\r\n007;1200;north\r\na,b;3;\r\n",
           "sep=;\nsku;qty;warehouse\n007;1.200,00;north\na,b;3,0\n;;\n",
           "Stock count, May\n\nlocation\tsku\tOn-Hand\tnote\nnorth\t007\t1 200\tok\n\n\ta,b\t3\n",
           "sku,on_hand,location,,\r\"=\"\"007\"\"\",\"1,200.00\", north ,,\r\"a,b\", 3 ,default,,",
           ",sku,on_hand,location\n0,007,1200.0,north\n1,\"a,b\",+3,\n",
       }) {
    const Response response = import(file);
    EXPECT_EQ(response.body["rows"], 2) << file << response;
    EXPECT_EQ(response.body["changed"], 0) << file;
  }
}

TEST_F(StockFiles, WithAFaultNameItsRowAndApplyNothing) {
  std::string crowded;
  for (std::size_t i = 0; i <= limits::locations_per_sku; ++i)
    crowded += "b,1," + std::to_string(i) + '\n';
  const std::vector<std::pair<std::string, std::string>> faults{
      {"b,-1", "row 4: on_hand `-1` must be a whole number"},
      {"b,2.5", "must be a whole number"},
      {"b,1.200", "could be thousands or a fraction"},
      {"b,99999999999999999999", "must be from 0 to"},
      {"b,", "is empty"},
      {",1", "row 4: sku `` must not be empty"},
      {"b,1,north,200", "column without a name"},
      {"caf\xE9,1", "must be UTF-8"},
      {"4.00638E+12,1", "a spreadsheet rounded"},
      {"a,2", "row 4: counts the same SKU and location as row 2"},
      {"Total,1", "looks like a total"},
      {"\"b,1\nc,2", "row 4: has a stray or unclosed quote"},
      {crowded, "row 104: This SKU is at as many locations"},
  };
  for (const auto& [rows, message] : faults) {
    const Response refused = import("sku,on_hand,location\r\na,1\r\n\r\n" + rows);
    EXPECT_EQ(refused.status, 422) << rows;
    EXPECT_THAT(refused.text, HasSubstr(message));
  }
  EXPECT_THAT(import("a,1\n").text, HasSubstr("names the columns sku and on_hand"));
  EXPECT_THAT(import("sku,qty,on_hand\na,1,2\n").text, HasSubstr("mean the same"));
  EXPECT_EQ(count_of("SELECT count(*) FROM inventory_items"), 0);
}

TEST_F(StockFiles, DoNotTakeAKnownNameInOtherLettersForANewOne) {
  ASSERT_EQ(import("sku,on_hand,location\nMUG,5,north\n").status, 201);
  EXPECT_THAT(import("sku,on_hand,location\nMUG,5,North.\n").text,
              HasSubstr("like the location `north`"));
  EXPECT_THAT(import("sku,on_hand,location\nMug,5,north\n").text, HasSubstr("like the SKU `MUG`"));
  EXPECT_EQ(import("sku,on_hand,location\nMUG,5,south\n").body["new_locations"], 1);
}

TEST_F(StockFiles, AreAppliedOnceUnderOneKey) {
  const Response first = import("sku,on_hand\nmug,5\n", "", idempotency_key("k"));
  stock("mug", -2);
  const Response repeat = import("sku,on_hand\nmug,5\n", "", idempotency_key("k"));
  EXPECT_EQ(repeat.body, first.body);
  EXPECT_EQ(repeat.header("Idempotent-Replayed"), "true");
  EXPECT_EQ(import("sku,on_hand\nmug,6\n", "", idempotency_key("k")).code(),
            "idempotency_key_reused");
  EXPECT_EQ(level("mug")["on_hand"], 3);
}

TEST_F(StockFiles, GoOutAndComeBackThroughTheCommandLineWithNoTextAsAFormula) {
  const TemporaryFolder folder;
  const std::string path = folder.path() / "stock.csv";
  {
    std::ofstream file(path);
    file << "sku,on_hand,location\n=1+1,1,@home\n''-x,2\n\"say \"\"hi\"\"\",3\n";
    for (int sku = 0; sku < 2500; ++sku) file << sku << ",7\n";
  }
  EXPECT_THAT(stock_command({"import", path, "--dry-run"}).output, HasSubstr("2503 changed"));
  EXPECT_EQ(count_of("SELECT count(*) FROM inventory_items"), 0);
  EXPECT_EQ(stock_command({"import", path}).exit_code, 0);
  EXPECT_EQ(level("'-x")["on_hand"], 2);

  const std::string exported = stock_command({"export"}).output;
  EXPECT_THAT(exported, HasSubstr("\r\n\"'=1+1\",1,\"'@home\",0,1\r\n"));
  std::ofstream(path) << exported;
  EXPECT_THAT(stock_command({"import", path}).output, HasSubstr("0 changed, 2503 unchanged"));
  std::ofstream(path) << "sku,on_hand\nmug,many\n";
  const Finished refused = stock_command({"import", path});
  EXPECT_EQ(refused.exit_code, 2);
  EXPECT_THAT(refused.output, HasSubstr("row 2: on_hand `many`"));
}

}  // namespace
}  // namespace ordercast::test
