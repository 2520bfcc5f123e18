#include "persistence/schemas/schema.hpp"

#include "persistence/schemas/limits.hpp"
#include "persistence/schemas/node_reader.hpp"
#include "persistence/schemas/validator.hpp"

namespace ordercast::schemas {

struct Schema::Parts {
  Parts(std::string_view text, const ReferencedTexts& referenced) : documents(text, referenced) {}

  Documents documents;
  NodeReader reader{documents};
  const Node& root = reader.read();
};

Schema::Schema(std::string_view text, const ReferencedTexts& referenced)
    : parts_(std::make_shared<const Parts>(text, referenced)) {}

const Json& Schema::json() const {
  return parts_->documents.root();
}

const Node& Schema::root() const {
  return parts_->root;
}

bool Schema::is_same_as(const Schema& other) const {
  return parts_->documents.is_same_as(other.parts_->documents);
}

std::optional<Violation> Schema::violation_in(const Json& document, Budget& budget) const {
  try {
    return Validator(budget, Formats::checked).violation(root(), document);
  } catch (const TooComplex& refusal) {
    return Violation{"", refusal.what()};
  }
}

std::optional<Violation> Schema::violation_in(const Json& document) const {
  Budget budget(limits::validation_steps);
  return violation_in(document, budget);
}

}  // namespace ordercast::schemas
