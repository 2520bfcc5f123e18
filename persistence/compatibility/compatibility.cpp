#include "persistence/compatibility/compatibility.hpp"

#include <algorithm>

#include <boost/algorithm/string/case_conv.hpp>
#include <fmt/core.h>

#include "persistence/compatibility/comparison.hpp"
#include "persistence/compatibility/witness.hpp"
#include "persistence/forms/json_form.hpp"
#include "persistence/schemas/limits.hpp"

namespace ordercast::schemas {

BOOST_DESCRIBE_ENUM(Policy, strict, lenient)
BOOST_DESCRIBE_ENUM(Level, none, backward, backward_transitive, forward, forward_transitive, full,
                    full_transitive)

namespace {

struct Pair {
  const NamedSchema& writer;
  const NamedSchema& reader;

  // The probe steers the search towards one difference; the schemas alone decide what is proof.
  std::optional<Json> witness_through(const Node* probe) const {
    const Node& accepting = writer.schema.root();
    const Node& refusing = reader.schema.root();
    return find_witness(accepting, probe ? *probe : refusing, refusing);
  }

  Finding finding(const Difference& difference, const std::optional<Json>& witness) const {
    Finding finding{difference.rule, '#' + difference.path};
    finding.message =
        fmt::format("{} at {}: {}. The writer is {} and the reader is {}.", finding.rule,
                    finding.path, difference.detail, writer.name, reader.name);
    if (!witness) {
      finding.message += " No document was found that proves it.";
      return finding;
    }
    finding.witness = witness->dump();
    const Violation violation = reader.schema.violation_in(*witness).value();
    finding.message +=
        fmt::format(" The writer accepts {} and the reader refuses it: {} {}.", excerpt(*witness),
                    violation.pointer.empty() ? "it" : violation.pointer, violation.detail);
    return finding;
  }
};

std::string in_lower_case(const std::string& name) {
  return boost::to_lower_copy(name, std::locale::classic());
}

template <class Enum>
std::string in_capitals(Enum value) {
  return boost::to_upper_copy(std::string(enum_name(value)), std::locale::classic());
}

}  // namespace

Policy policy_named(const std::string& name) {
  return enum_named<Policy>(in_lower_case(name));
}

Level level_named(const std::string& name) {
  return enum_named<Level>(in_lower_case(name));
}

std::string name_of(Policy policy) {
  return in_capitals(policy);
}

std::string name_of(Level level) {
  return in_capitals(level);
}

bool is_transitive(Level level) {
  return name_of(level).ends_with("_TRANSITIVE");
}

void Verdict::add(Verdict other) {
  std::ranges::move(other.refusals, std::back_inserter(refusals));
  std::ranges::move(other.warnings, std::back_inserter(warnings));
}

Verdict check_reading(const NamedSchema& writer, const NamedSchema& reader, Policy policy) {
  if (writer.schema.is_same_as(reader.schema)) return {};
  const Pair pair{writer, reader};
  Comparison comparison(policy);
  Differences differences;
  try {
    differences = comparison.compare(writer.schema.root(), reader.schema.root());
  } catch (const TooComplex&) {
    differences.add(
        {"UNDECIDED", "", "the schemas are too intricate to compare, so the change is refused"});
  }
  Verdict verdict;
  bool has_proof = false;
  for (const Difference& difference : differences.list) {
    std::optional<Json> witness = pair.witness_through(difference.probe);
    // Any proof of the change as a whole is better than none.
    if (!witness && !has_proof && difference.probe && &difference == &differences.list.back()) {
      witness = pair.witness_through(nullptr);
    }
    has_proof |= witness.has_value();
    verdict.refusals.push_back(pair.finding(difference, witness));
  }
  if (!verdict.is_compatible()) return verdict;
  for (const Difference& allowance : differences.allowances) {
    if (const auto witness = pair.witness_through(allowance.probe)) {
      verdict.warnings.push_back(pair.finding(allowance, witness));
    }
  }
  return verdict;
}

Verdict check_change(const NamedSchema& earlier, const NamedSchema& later, Level level,
                     Policy policy) {
  const bool is_full = level == Level::full || level == Level::full_transitive;
  Verdict verdict;
  if (is_full || level == Level::backward || level == Level::backward_transitive) {
    verdict.add(check_reading(earlier, later, policy));
  }
  if (is_full || level == Level::forward || level == Level::forward_transitive) {
    verdict.add(check_reading(later, earlier, policy));
  }
  return verdict;
}

}  // namespace ordercast::schemas
