#pragma once

#include <deque>
#include <unordered_map>

#include "persistence/schemas/schema.hpp"
#include "persistence/schemas/values.hpp"

namespace ordercast::schemas {

// A schema without `$schema` is read as draft 7, but with the other drafts' keywords too.
enum class Draft { v4, v6, v7, unnamed, v2019, v2020 };

// A schema's JSON and that of the schemas it refers to, indexed so that a `$ref` can be followed.
class Documents {
 public:
  Documents(std::string_view text, const ReferencedTexts& referenced);

  const Json& root() const { return documents_.front(); }
  // False for any that refer to others.
  bool is_same_as(const Documents& other) const {
    return documents_.size() == 1 && documents_ == other.documents_;
  }
  Draft draft_of(const Json& schema) const { return places_.at(&schema).draft; }

  // What the `$ref`, `$dynamicRef` or `$recursiveRef` with this value points to.
  const Json& target_of(const Json& reference) const;
  // False if that would depend on the way by which the reference is reached.
  bool is_static(const Json& dynamic_reference) const;

  // Throws an InvalidSchema that says where the value is.
  [[noreturn]] void refuse(const Json& value, std::string_view detail) const;

 private:
  struct Place {
    const Json* parent;
    std::string step;
    const std::string* base_uri;
    Draft draft;
  };
  // Only in a schema is `$id` a keyword; elsewhere it is a property's name, or plain data.
  enum class Role { schema, names, data };

  static Role role_under(std::string_view keyword);
  void add(const std::string& name, std::string_view text);
  void index(const Json& value, Place given, Role role, int depth);
  void index_identifiers(const Json& schema, Place& place);

  std::deque<Json> documents_;
  std::unordered_map<const Json*, Place> places_;
  // By a reference's name or an absolute URI.
  std::map<std::string, const Json*> resources_;
  std::map<std::pair<const std::string*, std::string>, const Json*> anchors_;
  std::map<std::string, int> dynamic_anchor_counts_;
};

}  // namespace ordercast::schemas
