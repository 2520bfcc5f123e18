#include <nlohmann/json.hpp>

#include "domain/values/invalid_value.hpp"
#include "persistence/compatibility/compatibility.hpp"
#include "tests/fuzz/target.hpp"

namespace ordercast::fuzz {
namespace {

schemas::NamedSchema take_schema(std::string_view& text) {
  try {
    return {"a schema", schemas::Schema(take_line(text))};
  } catch (const schemas::InvalidSchema& refusal) {
    throw InvalidValue(refusal.what());
  }
}

// A writer's schema, a reader's and a document, each on a line.
void compare_schemas(std::string_view text) {
  const schemas::NamedSchema writer = take_schema(text);
  const schemas::NamedSchema reader = take_schema(text);
  const schemas::Verdict verdict = check_reading(writer, reader, schemas::Policy::strict);
  const auto document = nlohmann::json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (document.is_discarded() || writer.schema.violation_in(document)) return;
  const bool is_vouched_for = verdict.is_compatible() && verdict.warnings.empty();
  check(!reader.schema.violation_in(document) || !is_vouched_for,
        "a compatible reader accepts what the writer does");
}

const Target schema_pairs(
    "schemas",
    {R"({"type":"object","properties":{"a":{"type":"integer","minimum":1}},"required":["a"]})"
     "\n"
     R"({"type":"object","properties":{"a":{"type":"number","minimum":0}}})"
     "\n"
     R"({"a":1})",
     R"({"type":"array","items":{"$ref":"#/definitions/s"},"maxItems":2,)"
     R"("definitions":{"s":{"type":"string","pattern":"^a+$","maxLength":3}}})"
     "\n"
     R"({"anyOf":[{"type":"array","items":{"type":"string"}},{"enum":[null,1]}]})"
     "\n"
     R"(["aa"])"},
    compare_schemas);

}  // namespace
}  // namespace ordercast::fuzz
