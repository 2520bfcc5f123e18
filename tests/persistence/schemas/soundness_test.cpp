#include "tests/persistence/schemas/random_schemas.hpp"

namespace ordercast::schemas {
namespace {

// Of the rules under which Confluent passes a break, the generator can reach these two.
bool may_rest_on_a_confluent_rule(const Json& writer, const Json& reader, const Verdict& verdict) {
  const bool trades_a_property = std::ranges::any_of(
      verdict.warnings, [](const Finding& each) { return each.rule == "PATTERN_PROPERTY_ADDED"; });
  return trades_a_property || (writer.dump() + reader.dump()).contains("oneOf");
}

struct Tally {
  int compatible = 0;
  int broken = 0;
  int proven = 0;
};

void check_pair(const Json& written, const Json& read, const std::vector<Json>& documents,
                Tally& tally) {
  SCOPED_TRACE(written.dump() + " read by " + read.dump());
  const Schema writer(written.dump());
  const Schema reader(read.dump());
  const auto breaks = [&](const Json& document) {
    return !writer.violation_in(document) && reader.violation_in(document);
  };
  const Verdict verdict = check_reading({"old", writer}, {"new", reader}, Policy::strict);
  const auto breaking = std::ranges::find_if(documents, breaks);
  if (verdict.is_compatible()) {
    if (may_rest_on_a_confluent_rule(written, read, verdict)) return;
    ++tally.compatible;
    ASSERT_TRUE(breaking == documents.end()) << *breaking;
    return;
  }
  bool has_witness = false;
  for (const Finding& finding : verdict.refusals) {
    if (!finding.witness) continue;
    has_witness = true;
    ASSERT_TRUE(breaks(Json::parse(*finding.witness))) << finding.message;
  }
  if (breaking == documents.end()) return;
  ++tally.broken;
  if (has_witness) ++tally.proven;
}

// --gtest_random_seed=N tries other pairs.
TEST(Compatibility, StrictPassesNoPairThatADocumentBreaks) {
  RandomSchemas random(20270102 + GTEST_FLAG_GET(random_seed));
  std::vector<Json> documents(200);
  std::ranges::generate(documents, [&] { return random.document(); });
  Tally tally;
  for (int pair = 0; pair < 1'000 && !HasFailure(); ++pair) {
    const Json one = random.schema();
    const Json other = pair % 3 == 0 ? random.changed(random.changed(one)) : random.changed(one);
    if (one == other) continue;
    check_pair(one, other, documents, tally);
    check_pair(other, one, documents, tally);
  }
  EXPECT_GT(tally.compatible, 500);
  EXPECT_GT(tally.broken, 500);
  EXPECT_GE(tally.proven, tally.broken * 0.98);
  std::cout << tally.compatible << " compatible; " << tally.proven << " of " << tally.broken
            << " known breaks have a witness\n";
}

}  // namespace
}  // namespace ordercast::schemas
