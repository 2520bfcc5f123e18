#pragma once

#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

#include "persistence/schemas/budget.hpp"

namespace ordercast::schemas {

struct Node;

// The text names the place in the schema, and what is wrong there.
struct InvalidSchema : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Violation {
  // A JSON pointer into the document.
  std::string pointer;
  std::string detail;
};

// The texts of other schemas, by the name that a `$ref` gives them.
using ReferencedTexts = std::map<std::string, std::string>;

// A JSON Schema of draft 4, 6, 7, 2019-09 or 2020-12, ready for use on any thread. Cheap to copy.
class Schema {
 public:
  // Throws InvalidSchema. Nothing is ever fetched.
  explicit Schema(std::string_view text, const ReferencedTexts& referenced = {});

  const nlohmann::json& json() const;
  const Node& root() const;
  bool is_same_as(const Schema& other) const;

  // The first, if there is any. A document that exhausts the budget is in violation too.
  std::optional<Violation> violation_in(const nlohmann::json& document, Budget& budget) const;
  std::optional<Violation> violation_in(const nlohmann::json& document) const;

 private:
  struct Parts;
  std::shared_ptr<const Parts> parts_;
};

}  // namespace ordercast::schemas
