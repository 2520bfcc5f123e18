#pragma once

#include <set>

#include "persistence/schemas/documents.hpp"

namespace ordercast::schemas {

// The keywords of one schema object. Each reader gives null, or nothing, for a keyword that is
// absent or belongs to another draft, and refuses a value of the wrong kind.
class Keywords {
 public:
  Keywords(const Documents& documents, const Json& schema)
      : documents_(documents), schema_(schema), draft_(documents.draft_of(schema)) {}

  const Json& schema() const { return schema_; }
  Draft draft() const { return draft_; }

  const Json* find(std::string_view keyword) const;
  bool has_any(std::initializer_list<std::string_view> keywords) const;

  const Json* number(std::string_view keyword) const;
  const Json* count(std::string_view keyword) const;
  const Json* text(std::string_view keyword) const;
  const Json* array(std::string_view keyword) const;
  bool flag(std::string_view keyword) const;
  const Json::object_t& members(std::string_view keyword) const;
  std::set<std::string> names_in(const Json& list) const;

 private:
  const Json* find_if(std::string_view keyword, bool (*is_right)(const Json&),
                      const char* demand) const;

  const Documents& documents_;
  const Json& schema_;
  Draft draft_;
};

}  // namespace ordercast::schemas
