#include "tests/persistence/schemas/loose_json.hpp"

namespace ordercast::schemas {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

Verdict reading(const std::string& writer, const std::string& reader,
                Policy policy = Policy::strict) {
  return check_reading({"old", loose_schema(writer)}, {"new", loose_schema(reader)}, policy);
}

struct Narrowing {
  const char* wide;
  const char* narrow;
  const char* rule;
};

// clang-format off
const std::vector<Narrowing> narrowings{
  {"{}", "{'type':'null'}", "TYPE_CHANGED #"},
  {"{'type':'number'}", "{'type':'integer'}", "TYPE_NARROWED #/type"},
  {"{'required':['a']}", "{'type':'object','required':['a']}", "TYPE_NARROWED #/type"},
  {"{'type':['string','null']}", "{'type':'string'}", "TYPE_CHANGED #"},
  {"{'type':'string','enum':['a','b']}", "{'type':'string','enum':['a']}", "ENUM_ARRAY_NARROWED #/enum"},
  {"{'enum':[1,2]}", "{'const':1}", "ENUM_ARRAY_NARROWED #/const"},
  {"{'type':'string','maxLength':300}", "{'type':'string','maxLength':255}", "MAX_LENGTH_DECREASED #/maxLength"},
  {"{'type':'string','pattern':'^[A-Z]{3}-(x|y)+$'}", "{'type':'string','pattern':'^[A-Z]{3}-(x|y)+$','maxLength':9}", "MAX_LENGTH_ADDED #/maxLength"},
  {"{'type':'string'}", "{'type':'string','pattern':'^[a-z]*$'}", "PATTERN_ADDED #/pattern"},
  {"{'type':'integer','minimum':0}", "{'type':'integer','exclusiveMinimum':0}", "EXCLUSIVE_MINIMUM_ADDED #/exclusiveMinimum"},
  {"{'type':'number','maximum':0.3}", "{'type':'number','maximum':0.29}", "MAXIMUM_DECREASED #/maximum"},
  {"{'type':'number','multipleOf':0.01}", "{'type':'number','multipleOf':0.05}", "MULTIPLE_OF_EXPANDED #/multipleOf"},
  {"{'type':'array'}", "{'type':'array','items':{'type':'null'}}", "SCHEMA_ADDED #/items"},
  {"{'type':'array'}", "{'type':'array','uniqueItems':true}", "UNIQUE_ITEMS_ADDED #/uniqueItems"},
  {"{'uniqueItems':true,'maxItems':9}", "{'uniqueItems':true,'maxItems':5}", "MAX_ITEMS_DECREASED #/maxItems"},
  {"{'items':[{}]}", "{'items':[{},{'type':'null'}]}", "ITEM_ADDED_TO_OPEN_CONTENT_MODEL #/items/1"},
  {"{'prefixItems':[{},{}],'items':false}", "{'prefixItems':[{}],'items':false}", "ITEM_REMOVED_FROM_CLOSED_CONTENT_MODEL #/prefixItems/1"},
  {"{'items':[{}]}", "{'items':[{}],'additionalItems':false}", "ADDITIONAL_ITEMS_REMOVED #/additionalItems"},
  {"{'contains':{'minimum':1}}", "{'contains':{'minimum':2}}", "CONTAINS_CHANGED #/contains"},
  {"{'type':'object'}", "{'type':'object','required':['a']}", "REQUIRED_ATTRIBUTE_ADDED #/required/a"},
  {"{'type':'object'}", "{'type':'object','properties':{'a':{'type':'null'}}}", "PROPERTY_ADDED_TO_OPEN_CONTENT_MODEL #/properties/a"},
  {"{'properties':{'a':{}},'additionalProperties':false}", "{'additionalProperties':false}", "PROPERTY_REMOVED_FROM_CLOSED_CONTENT_MODEL #/properties/a"},
  {"{'type':'object'}", "{'type':'object','unevaluatedProperties':false}", "ADDITIONAL_PROPERTIES_REMOVED #/additionalProperties"},
  {"{'type':'object'}", "{'type':'object','patternProperties':{'^x-':{'type':'null'}}}", "PATTERN_PROPERTY_ADDED #/patternProperties/^x-"},
  {"{'patternProperties':{'^x':{}},'additionalProperties':false}", "{'additionalProperties':false}", "PATTERN_PROPERTY_REMOVED #/patternProperties/^x"},
  {"{'propertyNames':{'maxLength':9}}", "{'propertyNames':{'maxLength':8}}", "MAX_LENGTH_DECREASED #/propertyNames/maxLength"},
  {"{'maxProperties':3}", "{'maxProperties':2}", "MAX_PROPERTIES_DECREASED #/maxProperties"},
  {"{'dependencies':{'a':['b']}}", "{'dependentRequired':{'a':['b','c']}}", "DEPENDENCY_ARRAY_EXTENDED #/dependencies/a"},
  {"{'type':'object'}", "{'type':'object','dependentSchemas':{'a':{'required':['b']}}}", "DEPENDENCY_SCHEMA_ADDED #/dependencies/a"},
  {"{'oneOf':[{'type':'null'},{'type':'array'},{'const':1}]}", "{'oneOf':[{'const':1},{'type':'null'}]}", "SUM_TYPE_NARROWED #/oneOf"},
  {"{'anyOf':[{'type':'null'},{'type':'number'}]}", "{'anyOf':[{'type':'integer'},{'type':'null'}]}", "TYPE_NARROWED #/anyOf/0/type"},
  {"{'allOf':[{'minimum':1}]}", "{'allOf':[{'minimum':1},{'maximum':2}]}", "PRODUCT_TYPE_EXTENDED #/allOf"},
  {"{'anyOf':[{'minimum':1},{'maximum':2}]}", "{'oneOf':[{'minimum':1},{'maximum':2}]}", "COMBINED_TYPE_CHANGED #"},
  {"{'not':{'type':'integer'}}", "{'not':{'type':'number'}}", "NOT_TYPE_EXTENDED #/not"},
  {"{'if':{'minimum':5},'then':{'maximum':9}}", "{'if':{'minimum':5},'then':{'maximum':8}}", "MAXIMUM_DECREASED #/then/maximum"},
  {"{'properties':{'a':{'$ref':'#'},'b':{'maximum':2}}}", "{'properties':{'b':{'$ref':'#/$defs/b'},'a':{'properties':{'a':{'$ref':'#/properties/a'},'b':{'maximum':2}}}},'$defs':{'b':{'maximum':1}}}", "MAXIMUM_DECREASED #/properties/b/maximum"},
};
// clang-format on

TEST(Compatibility, LetsASchemaWidenAndProvesThatItMayNotNarrow) {
  for (const auto& [wide, narrow, rule] : narrowings) {
    SCOPED_TRACE(std::string(wide) + " and " + narrow);
    EXPECT_THAT(rules_of(reading(narrow, wide).refusals), IsEmpty());
    const Verdict verdict = reading(wide, narrow);
    EXPECT_THAT(rules_of(verdict.refusals), ElementsAre(rule));
    for (const Finding& finding : verdict.refusals) {
      ASSERT_TRUE(finding.witness);
      EXPECT_FALSE(loose_schema(wide).violation_in(Json::parse(*finding.witness)));
      EXPECT_TRUE(loose_schema(narrow).violation_in(Json::parse(*finding.witness)));
    }
  }
}

TEST(Compatibility, GivesEachFindingAWitnessOfItsOwn) {
  const Verdict verdict = reading(
      "{'required':['id'],'properties':{'id':{'type':'string','format':'uuid'},'n':{'type':'"
      "integer'}}}",
      "{'required':['id','n'],'properties':{'id':{'type':'string'},'n':{'type':'integer','minimum':"
      "0}}}");
  ASSERT_EQ(verdict.refusals.size(), 2);
  EXPECT_FALSE(Json::parse(verdict.refusals[0].witness.value()).contains("n"));
  EXPECT_EQ(Json::parse(verdict.refusals[1].witness.value())["n"], -1);
}

TEST(Compatibility, LenientLetsAnOptionalPropertyInButNothingThatBreaks) {
  const std::string one = "{'properties':{'a':{'type':'string'}}}";
  const auto passes = [&](const std::string& reader) {
    return reading(one, reader, Policy::lenient).is_compatible();
  };
  EXPECT_TRUE(passes("{'properties':{'a':{'type':'string'},'b':{'type':'null'}}}"));
  EXPECT_TRUE(passes("{'properties':{'a':{'type':'string'}},'additionalProperties':false}"));
  EXPECT_FALSE(passes("{'properties':{'b':{'type':'null'}},'required':['b']}"));
  EXPECT_FALSE(passes("{'properties':{'a':{'type':'null'}}}"));
  EXPECT_FALSE(passes("{'additionalProperties':false}"));
}

TEST(Compatibility, LenientKnowsAPropertyThatAnotherPartOfAnAllOfDeclares) {
  const std::string parts =
      "{'allOf':[{'properties':{'a':{}}},{'properties':{'b':{'type':'string'}}}]}";
  EXPECT_TRUE(
      reading(parts, "{'properties':{'b':{'type':'string'},'c':{'type':'null'}}}", Policy::lenient)
          .is_compatible());
  EXPECT_THAT(
      rules_of(reading(parts, "{'properties':{'b':{'type':'null'}}}", Policy::lenient).refusals),
      ElementsAre("TYPE_CHANGED #/properties/b"));
}

TEST(Compatibility, PassesWhatConfluentPassesAndWarnsWithAWitness) {
  for (const auto& [writer, reader, rule] : std::vector<Narrowing>{
           {"{'properties':{'a':{}}}", "{'properties':{'a':{'default':1}},'required':['a']}",
            "REQUIRED_ATTRIBUTE_WITH_DEFAULT_ADDED #/required/a"},
           {"{'type':'integer'}", "{'oneOf':[{'type':'integer'},{'type':'number'}]}",
            "ONE_OF_OVERLAPS #/oneOf"},
           {"{'properties':{'xa':{'type':'null'}}}", "{'patternProperties':{'^x':{'type':'null'}}}",
            "PATTERN_PROPERTY_ADDED #/patternProperties/^x"},
           {"{'type':'string','connect.type':'bytes'}", "{'type':'number','connect.type':'bytes'}",
            "TYPE_CHANGED #"}}) {
    const Verdict verdict = reading(writer, reader);
    EXPECT_THAT(rules_of(verdict.refusals), IsEmpty());
    EXPECT_THAT(rules_of(verdict.warnings), ElementsAre(rule));
  }
}

TEST(Compatibility, RefusesWhatItCannotDecideAndSaysSo) {
  const Verdict patterns = reading("{'pattern':'^a$'}", "{'pattern':'^a+$'}");
  EXPECT_THAT(patterns.refusals.at(0).message, testing::HasSubstr("not decided"));
  EXPECT_FALSE(patterns.refusals.at(0).witness);
  const Verdict unevaluated =
      reading("{'anyOf':[{'properties':{'a':{}}}],'unevaluatedProperties':false}",
              "{'anyOf':[{'properties':{'a':{}}},{}],'unevaluatedProperties':false}");
  EXPECT_THAT(rules_of(unevaluated.refusals), ElementsAre("UNDECIDED #"));
}

// Arrays whose items lead round a ring of that many definitions.
std::string ring_of(int length) {
  Json schema{{"$ref", "#/$defs/0"}};
  for (int link = 0; link < length; ++link) {
    schema["$defs"][std::to_string(link)]["items"]["$ref"] =
        "#/$defs/" + std::to_string((link + 1) % length);
  }
  return schema.dump();
}

TEST(Compatibility, FollowsCyclesButOnlySoFar) {
  EXPECT_TRUE(reading(ring_of(3), ring_of(5)).is_compatible());
  EXPECT_THAT(rules_of(reading(ring_of(997), ring_of(991)).refusals), ElementsAre("UNDECIDED #"));
}

// While `a` is being compared, `b` seems to fit because `a` is assumed to. Then `a` fails.
TEST(Compatibility, ForgetsWhatRestedOnAnAssumptionThatFailed) {
  const auto schema = [](const std::string& most) {
    return "{'properties':{'first':{'anyOf':[{'$ref':'#/$defs/a'}" +
           std::string(most == "1" ? ",{}" : "") +
           "]},'second':{'$ref':'#/$defs/b'}},'$defs':{'b':{'items':{'$ref':'#/$defs/a'}},"
           "'a':{'properties':{'b':{'$ref':'#/$defs/b'},'n':{'maximum':" +
           most + "}}}}}";
  };
  EXPECT_THAT(rules_of(reading(schema("2"), schema("1")).refusals),
              ElementsAre("MAXIMUM_DECREASED #/properties/second/items/properties/n/maximum"));
}

}  // namespace
}  // namespace ordercast::schemas
