#pragma once

#include <cstddef>
#include <cstdint>

// The bounds of schemas and of the registry. docs/schemas.md lists those that users can meet.
namespace ordercast::limits {

// One schema, with those that it refers to.
constexpr std::size_t schema_bytes = 512 * 1024;
constexpr int schema_depth = 100;
constexpr std::size_t schema_nodes = 50'000;
constexpr std::size_t schema_uri_bytes = 2'048;
constexpr std::size_t schema_references = 100;
// How long a chain, and how many in all, of the subschemas that apply to one and the same value.
constexpr int subschema_chain = 64;
constexpr std::size_t subschemas_per_value = 50'000;
constexpr std::size_t pattern_bytes = 4'096;
constexpr std::size_t pattern_instructions = 200'000;

// Work is counted in steps, so that a verdict never depends on the machine's load.
constexpr std::int64_t validation_steps = 1'000'000;
constexpr std::int64_t validation_steps_per_byte = 20;
constexpr std::int64_t comparison_steps = 2'000'000;
constexpr int comparison_depth = 400;
constexpr std::int64_t witness_steps = 300'000;
constexpr int witness_depth = 100;
constexpr std::size_t witness_length = 70'000;
constexpr std::size_t findings = 10;

// The registry.
constexpr std::size_t versions_per_subject = 1'000;
constexpr std::size_t cached_schema_bytes = 4 * 1024 * 1024;
constexpr std::size_t contract_fields = 1'000;
constexpr std::size_t field_bytes = 255;
constexpr std::size_t declared_fields = 200;

}  // namespace ordercast::limits
