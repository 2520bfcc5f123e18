#include "tests/fuzz/target.hpp"
#include "web/spreadsheets/stock_file.hpp"

namespace ordercast::fuzz {
namespace {

const Target stock_files("stock_files",
                         {"sku,on_hand\nmug,5\n0017,0\n",
                          "\xEF\xBB\xBFSKU;On hand;Location;Note\r\n\"a;\"\"b\";1;annex;\r\n",
                          "sku\ton_hand\n'=1\t1.0\n"},
                         [](std::string_view text) {
                           check(read_stock_file(text).rows.size() <= text.size(),
                                 "no row is made up");
                         });

}  // namespace
}  // namespace ordercast::fuzz
