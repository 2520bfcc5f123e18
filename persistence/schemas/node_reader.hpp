#pragma once

#include <deque>

#include "persistence/schemas/keywords.hpp"
#include "persistence/schemas/node.hpp"

namespace ordercast::schemas {

// Reads a schema's JSON into nodes, and owns them.
class NodeReader {
 public:
  explicit NodeReader(const Documents& documents) : documents_(documents) {}

  // The root. Throws InvalidSchema.
  const Node& read();

 private:
  // The node is filled in later, so references may form cycles and need no recursion.
  const Node* node_for(const Json& schema);
  const Node* node_at(const Keywords& keywords, std::string_view keyword);
  // Null for `true` as well.
  const Node* additional_at(const Keywords& keywords, std::string_view keyword);
  Nodes nodes_for(const Json& list);
  Node& keep(Node node, const Json& source);
  const Pattern* pattern_for(const std::string& text, const Json& place);

  Node read_schema(const Json& schema);
  Node all_of(std::vector<Node> parts, const Json& source);
  void add_types(const Keywords& keywords, std::vector<Node>& parts);
  void add_applicators(const Keywords& keywords, std::vector<Node>& parts);
  Node read_type(const Keywords& keywords, Form type);
  void read_number(const Keywords& keywords, Node& node);
  void read_string(const Keywords& keywords, Node& node);
  void read_array(const Keywords& keywords, Node& node);
  void read_object(const Keywords& keywords, Node& node);

  const Documents& documents_;
  std::deque<Node> nodes_;
  std::unordered_map<const Json*, const Node*> by_source_;
  std::vector<Node*> unread_;
  std::map<std::string, Pattern> patterns_;
  std::size_t pattern_instructions_ = 0;
};

}  // namespace ordercast::schemas
