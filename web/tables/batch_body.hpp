#pragma once

#include <functional>
#include <map>

#include <nlohmann/json.hpp>

#include "persistence/forms/flat_json.hpp"

namespace ordercast::tables {

// A request body whose long arrays of objects are read without building a tree of them.
class BatchBody {
 public:
  // Refuses what parse_body refuses, and a body that has none of the arrays.
  BatchBody(std::string_view body, std::initializer_list<std::string_view> array_names);

  // The other members.
  const nlohmann::json& rest() const { return rest_; }

  std::size_t count(std::string_view array_name) const;
  // Places what `read` refuses under the array's name and the object's index.
  void for_each(std::string_view array_name,
                const std::function<void(const JsonNode&)>& read) const;

 private:
  FlatJson json_;
  std::map<std::string_view, const JsonNode*> arrays_;
  nlohmann::json rest_ = nlohmann::json::object();
};

}  // namespace ordercast::tables
