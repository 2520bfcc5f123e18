#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

// JSON for reading in bulk: RapidJSON's tokens in one array, pointing into the text. Allocating a
// tree was half of the cost of a row. (RapidJSON's own tree does not compile with clang 19.)
namespace ordercast {

struct JsonNode {
  enum class Kind { null, boolean, number, string, array, object };

  // Walks the members of an object or the elements of an array.
  struct Iterator {
    const JsonNode* node;

    const JsonNode& operator*() const { return *node; }
    void operator++() { node += node->extent; }
    bool operator==(const Iterator&) const = default;
  };

  Kind kind = Kind::null;
  // A string's content; a number, true or false as it was written.
  std::string_view text;
  // Its name, if it is a member of an object.
  std::string_view name;
  // The number of nodes that it takes up, as its descendants follow it.
  std::uint32_t extent = 1;
  std::uint32_t children = 0;

  Iterator begin() const { return {this + 1}; }
  Iterator end() const { return {this + extent}; }

  // Follows the steps of a JSON pointer. Null if they lead nowhere.
  const JsonNode* find(const std::vector<std::string>& steps) const;
  nlohmann::json tree() const;
};

class FlatJson {
 public:
  FlatJson() = default;
  FlatJson(const FlatJson&) = delete;
  FlatJson& operator=(const FlatJson&) = delete;

  // Replaces what it held. Null for text that is not JSON, holds a NUL or is nested too deeply.
  const JsonNode* try_read(std::string_view json);
  // For text that is known to be sound.
  const JsonNode& read(std::string_view json);

 private:
  std::string text_;
  std::vector<JsonNode> nodes_;
};

}  // namespace ordercast
