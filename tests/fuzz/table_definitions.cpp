#include "domain/tables/schema.hpp"
#include "persistence/tables/json/definition_form.hpp"
#include "persistence/tables/json/feed_mapping.hpp"
#include "tests/fuzz/target.hpp"
#include "web/http/fields.hpp"
#include "web/tables/definition_json.hpp"

namespace ordercast::fuzz {
namespace {

// A definition on the first line, and then the data of a record for its feeds to map.
void declare_a_table(std::string_view text) {
  using namespace tables;
  const Schema schema(definition_in("t", parse_body(take_line(text))));
  const FeedMapping mapping(schema);
  const TableDefinition& declared = schema.definition();
  check(definition_from_form(definition_form(declared)) == declared, "it is stored unchanged");
  check(evolve(schema, schema).definition() == declared, "declaring it again changes nothing");

  FlatJson json;
  const JsonNode* data = json.try_read(text);
  if (data == nullptr) return;
  const Time now(std::chrono::seconds(1'800'000'000));
  std::vector<StoredRow> rows;
  std::size_t bytes = 0;
  mapping.add_rows({"r", "id", now, *data}, now, rows, bytes);
}

const Target table_definitions(
    "table_definitions",
    {R"({"columns":{"k":"text"},"partition_key":["k"]})",
     R"({"columns":{"k":"text","t":"timestamp","u":"uuid","n":"bigint","d":"double","b":"boolean",)"
     R"("m":"map<double>"},"partition_key":["k"],"bucket":{"column":"t","width":"day"},)"
     R"("clustering":[{"column":"t","order":"desc"},{"column":"n"}],"ttl_seconds":60,"shards":2,)"
     R"("feeds":[{"record":"r","columns":{"k":"/data/k","t":"/time","n":"/data/a/0","u":"/data/u",)"
     R"("d":"/data/d","b":"/data/b","m":"/data/m"}},)"
     R"({"event":"order.placed","columns":{"k":"/subject","t":"/time","n":"/sequence"}}]})"
     "\n"
     R"({"k":"é","a":[-1],"u":"0190a1b2-c3d4-7e5f-8a6b-7c8d9e0f1a2b","d":1e3,"b":true,"m":{"x":0.5}})"},
    declare_a_table);

}  // namespace
}  // namespace ordercast::fuzz
