#pragma once

#include <optional>
#include <string>
#include <vector>

#include "persistence/schemas/schema.hpp"

// Whether one version of a schema may follow another.
namespace ordercast::schemas {

// LENIENT takes a writer to send only the properties that its schema declares.
enum class Policy { strict, lenient };

enum class Level {
  none,
  backward,
  backward_transitive,
  forward,
  forward_transitive,
  full,
  full_transitive,
};

// Names are read in any case, and written in capitals. Reading throws InvalidValue.
Policy policy_named(const std::string& name);
Level level_named(const std::string& name);
std::string name_of(Policy policy);
std::string name_of(Level level);

bool is_transitive(Level level);

struct Finding {
  // Confluent's name for it where there is one, such as MAX_LENGTH_DECREASED.
  std::string rule;
  // In the schema, such as #/properties/name/maxLength.
  std::string path;
  // All of the finding in words, the witness included.
  std::string message;
  // JSON that the writer's schema accepts and the reader's refuses.
  std::optional<std::string> witness;
};

struct Verdict {
  std::vector<Finding> refusals;
  std::vector<Finding> warnings;

  bool is_compatible() const { return refusals.empty(); }
  void add(Verdict other);
};

struct NamedSchema {
  // For messages, such as "version 3".
  std::string name;
  Schema schema;
};

// Whether the reader accepts every document that the writer does. What cannot be decided is
// refused.
Verdict check_reading(const NamedSchema& writer, const NamedSchema& reader, Policy policy);

// In the directions that the level asks for.
Verdict check_change(const NamedSchema& earlier, const NamedSchema& later, Level level,
                     Policy policy);

}  // namespace ordercast::schemas
