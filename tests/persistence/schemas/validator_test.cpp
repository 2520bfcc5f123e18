#include <fmt/core.h>

#include "tests/persistence/schemas/loose_json.hpp"

namespace ordercast::schemas {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

struct ValidationCase {
  const char* schema;
  const char* accepted;
  const char* refused;
  const char* pointer = "";
};

// clang-format off
const std::vector<ValidationCase> validation_cases{
  {"{'type':'integer'}", "1.0", "1.5"},
  {"{'type':['string','null']}", "null", "0"},
  {"{'maximum':9007199254740992}", "'text'", "9007199254740993"},
  {"{'minimum':1,'exclusiveMinimum':true}", "1.5", "1"},
  {"{'exclusiveMaximum':1}", "0.5", "1"},
  {"{'multipleOf':0.01}", "19.99", "19.999"},
  {"{'multipleOf':7}", "7e300", "1e300"},
  {"{'maxLength':2}", "'é😀'", "'abc'"},
  {R"({'pattern':'^\\u00e9\\s(?<n>\\d)$'})", R"('é\u00a01')", "'e 1'"},
  {"{'format':'date-time'}", "'2028-02-29T10:00:00+01:00'", "'2027-02-29T10:00:00Z'"},
  {"{'enum':[{'a':1,'b':2}]}", "{'b':2.0,'a':1}", "{'a':1}"},
  {"{'const':1}", "1.0", "true"},
  {"{'items':{'type':'string'}}", "['a']", "['a',1]", "/1"},
  {"{'items':[{}],'additionalItems':false}", "[1]", "[1,2]", "/1"},
  {"{'prefixItems':[{}],'items':false}", "[1]", "[1,2]", "/1"},
  {"{'uniqueItems':true}", "[1,true]", "[1,1.0]", "/1"},
  {"{'contains':{'const':1},'minContains':2,'maxContains':2}", "[1,2,1]", "[1,1,1]"},
  {"{'required':['a/b']}", "{'a/b':null}", "{}", "/a~1b"},
  {"{'patternProperties':{'^x':{}},'additionalProperties':false}", "{'xa':1}", "{'ax':1}", "/ax"},
  {"{'propertyNames':{'maxLength':1}}", "{'a':1}", "{'ab':1}", "/ab"},
  {"{'dependentRequired':{'a':['b']}}", "{'b':1}", "{'a':1}", "/b"},
  {"{'dependencies':{'a':{'required':['b']}}}", "{'a':1,'b':1}", "{'a':1}", "/b"},
  {"{'oneOf':[{'minimum':2},{'maximum':5}]}", "6", "3"},
  {"{'anyOf':[{'type':'null'},{'properties':{'a':false}}]}", "null", "{'a':1}", "/a"},
  {"{'not':{'type':'null'}}", "0", "null"},
  {"{'if':{'minimum':5},'then':{'multipleOf':2},'else':{'const':1}}", "6", "2"},
  {"{'properties':{'next':{'$ref':'#'}},'type':'object'}", "{'next':{}}", "{'next':{'next':1}}", "/next/next"},
  {"{'$ref':'#/$defs/a%20b','$defs':{'a b':{'type':'null'}},'type':'string'}", "null", "'a'"},
  {"{'$id':'https://a.test/x/','items':{'$ref':'y#n'},'$defs':{'y':{'$id':'y','$defs':{'n':{'$anchor':'n','type':'null'}}}}}", "[null]", "[1]", "/0"},
  {"{'$schema':'https://json-schema.org/draft/2020-12/schema','$ref':'#/$defs/a','$defs':{'a':{'minimum':1}},'maximum':2}", "2", "3"},
  {"{'$schema':'http://json-schema.org/draft-04/schema#','const':1,'maximum':2}", "2", "3"},
  {"{'allOf':[{'properties':{'a':{}}}],'unevaluatedProperties':false}", "{'a':1}", "{'a':1,'b':1}", "/b"},
  {"{'anyOf':[{'prefixItems':[{'const':1}]},{}],'unevaluatedItems':false}", "[1]", "[2]", "/0"},
};
// clang-format on

TEST(Validator, AcceptsAndRefusesByEachKeywordAndNamesThePlace) {
  for (const ValidationCase& each : validation_cases) {
    SCOPED_TRACE(each.schema);
    const Schema schema = loose_schema(each.schema);
    EXPECT_FALSE(schema.violation_in(loose(each.accepted)));
    const std::optional<Violation> violation = schema.violation_in(loose(each.refused));
    EXPECT_EQ(violation ? violation->pointer : "accepted", each.pointer);
  }
}

void expect_refusal(const std::string& text, const std::string& reason) {
  EXPECT_THAT([&] { return Schema(text); }, ThrowsMessage<InvalidSchema>(HasSubstr(reason)));
}

TEST(SchemaReader, SaysWhereASchemaIsMalformed) {
  expect_refusal("{", "not JSON");
  expect_refusal("[]", "# must be a schema");
  expect_refusal(R"({"properties":{"a":{"type":"text"}}})", "#/properties/a/type must be");
  expect_refusal(R"({"maxLength":-1})", "#/maxLength must be a whole number");
  expect_refusal(R"({"multipleOf":0})", "#/multipleOf must be above 0");
  expect_refusal(R"({"required":"a"})", "#/required must be an array of names");
  expect_refusal(R"({"$ref":"#/nowhere"})", "#/$ref points to nothing");
  expect_refusal(R"x({"pattern":"(?!a)"})x", "look-arounds");
  expect_refusal(R"({"$ref":"https://a.test/schema.json"})", "nothing is ever fetched");
}

// Each definition applies the next one that many times.
std::string chain_of(int links, int fan_out) {
  Json schema{{"$ref", "#/$defs/0"}};
  for (int link = 0; link < links; ++link) {
    schema["$defs"][std::to_string(link)]["allOf"] =
        Json::array_t(fan_out, {{"$ref", fmt::format("#/$defs/{}", link + 1)}});
  }
  schema["$defs"][std::to_string(links)] = true;
  return schema.dump();
}

TEST(SchemaReader, RefusesWhatWouldRunAway) {
  expect_refusal(std::string(100'000, '[') + std::string(100'000, ']'), "nested more than");
  expect_refusal(R"({"anyOf":[{"$ref":"#"}]})", "refers to itself");
  expect_refusal(chain_of(5'000, 1), "chains more than");
  expect_refusal(chain_of(25, 2), "subschemas to one value");
  expect_refusal(R"({"pattern":"((a{999}){999}){999}"})", "linear time");
  expect_refusal(Json({{"title", std::string(600'000, 'a')}}).dump(), "512 KB");
}

TEST(Validator, RunsABacktrackersWorstPatternToItsEnd) {
  const auto violation =
      loose_schema("{'pattern':'^(a+)+$'}").violation_in(std::string(100'000, 'a') + '!');
  EXPECT_THAT(violation.value().detail, HasSubstr("must match"));
}

TEST(Validator, StopsWorkThatDoublesWithEachLevelOfADocument) {
  const Schema schema = loose_schema("{'allOf':[{'items':{'$ref':'#'}},{'items':{'$ref':'#'}}]}");
  const auto violation =
      schema.violation_in(Json::parse(std::string(31, '[') + std::string(31, ']')));
  EXPECT_THAT(violation.value().detail, HasSubstr("too many steps"));
}

}  // namespace
}  // namespace ordercast::schemas
