#pragma once

#include <deque>
#include <optional>

#include "persistence/schemas/limits.hpp"
#include "persistence/schemas/validator.hpp"

namespace ordercast::schemas {

// The nodes that must accept a value, and those that must refuse it.
struct Goal {
  Nodes accepting;
  Nodes refusing;

  void add(const Goal& more);
};

// Looks for a value that meets a goal. It takes combinators apart into the ways in which they can
// come out, proposes values from the keywords that are left, and lets the validator judge each.
// Throws TooComplex.
class Search {
 public:
  std::optional<Json> solve(const Goal& goal) { return explore(goal, goal, {}); }
  bool meets(const Goal& goal, const Json& value);

 private:
  // What an array or object is to have, beyond what its accepting nodes demand. An item's index
  // serves as its name.
  struct Plan {
    std::size_t size = 0;
    std::map<std::string, Goal> members;
    Goal every_item;
    bool repeats_an_item = false;
  };

  // witness.cpp
  std::optional<Json> explore(const Goal& goal, Goal open, Goal leaves);
  std::vector<Goal> ways_to_accept(const Node& node);
  std::vector<Goal> ways_to_refuse(const Node& node);
  std::optional<Json> propose(const Goal& goal, const Goal& leaves);
  const Node* keep(Node node) { return &made_.emplace_back(std::move(node)); }

  // structures.cpp
  std::optional<Json> build_structure(Form type, const Goal& leaves);
  std::vector<Plan> plans_against_array(const Plan& base, const Node& refusing,
                                        const Nodes& accepting);
  std::vector<Plan> plans_against_object(const Plan& base, const Node& refusing,
                                         const Nodes& accepting);
  std::optional<Json> build_array(const Plan& plan, const Nodes& accepting);
  std::optional<Json> build_object(const Plan& plan, const Nodes& accepting);
  std::vector<std::string> names_from(const Nodes& objects, std::size_t fresh);

  Budget budget_{limits::witness_steps};
  int depth_ = 0;
  std::deque<Node> made_;
};

}  // namespace ordercast::schemas
