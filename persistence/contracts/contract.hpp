#pragma once

#include <optional>
#include <string>
#include <vector>

#include "domain/webhooks/event_shape.hpp"
#include "persistence/schemas/schema.hpp"

namespace ordercast::schemas {

// What an event's `dataschema` and its schema's `$id` say.
std::string contract_uri(std::string_view type, int major);
// None if the schema has no `$id`. Throws InvalidSchema for any other than the type's.
std::optional<int> major_in(const Schema& schema, std::string_view type);

// A place that a schema declares through `properties` and `items`.
struct Field {
  std::string pointer;
  const nlohmann::json* schema;
  // Nothing inside it is declared, so it is sent whole.
  bool is_leaf;
  // Wherever the field that holds it is there. An array's item never is.
  bool is_required;
  // Itself, or a field that holds it.
  bool is_deprecated;
  // Its `x-moved-from`.
  std::optional<std::string> moved_from;

  bool is_item() const { return pointer.ends_with("/*"); }
};

// The schema of an event's data, seen as a list of fields.
class Contract {
 public:
  // Throws InvalidSchema.
  Contract(Schema schema, int major);

  const Schema& schema() const { return schema_; }
  // Each comes before those inside it.
  const std::vector<Field>& fields() const { return fields_; }
  const Field* find(std::string_view pointer) const;
  // True if it declares the field, or sends whole something that may hold it.
  bool carries(std::string_view pointer) const;

  std::vector<FieldMove> moves() const;
  // The fields to send to a reader that has declared these, or none.
  std::vector<std::string> fields_for(
      const std::optional<std::vector<std::string>>& declared) const;

  int major;

 private:
  void add_fields_inside(const Field& holder);

  Schema schema_;
  std::vector<Field> fields_;
};

}  // namespace ordercast::schemas
