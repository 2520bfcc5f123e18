#include "persistence/compatibility/witness.hpp"

#include <algorithm>

#include "persistence/compatibility/samples.hpp"
#include "persistence/compatibility/search.hpp"

namespace ordercast::schemas {
namespace {

bool is_leaf(const Node& node) {
  return node.form <= Form::values && node.dependent_schemas.empty();
}

// Those that the keywords speak of come first, as they make the most telling witness.
std::vector<Form> types_to_try(const Goal& leaves) {
  std::vector<Form> types;
  const auto add = [&](Form type) {
    if (is_type(type) && !std::ranges::contains(types, type)) types.push_back(type);
  };
  for (const Node* node : leaves.accepting) {
    if (node->demands_type) return {node->form};
    add(node->form);
  }
  for (const Node* node : leaves.refusing) add(node->form);
  for (const Form type :
       {Form::string, Form::number, Form::boolean, Form::null, Form::object, Form::array}) {
    add(type);
  }
  return types;
}

}  // namespace

void Goal::add(const Goal& more) {
  accepting.append_range(more.accepting);
  refusing.append_range(more.refusing);
}

bool Search::meets(const Goal& goal, const Json& value) {
  for (const Formats formats : {Formats::checked, Formats::ignored}) {
    Validator validator(budget_, formats);
    const auto accepts = [&](const Node* node) { return validator.accepts(*node, value); };
    if (!std::ranges::all_of(goal.accepting, accepts)) return false;
    if (std::ranges::any_of(goal.refusing, accepts)) return false;
  }
  return true;
}

std::optional<Json> Search::explore(const Goal& goal, Goal open, Goal leaves) {
  // Too deep is only a dead end: a recursive schema may have a shallower way.
  if (depth_ == limits::witness_depth) return std::nullopt;
  const Descent descent(depth_, limits::witness_depth);
  while (!open.accepting.empty() || !open.refusing.empty()) {
    budget_.spend();
    const bool must_accept = !open.accepting.empty();
    Nodes& pending = must_accept ? open.accepting : open.refusing;
    const Node& node = *pending.back();
    pending.pop_back();
    if (node.form == (must_accept ? Form::nothing : Form::anything)) return std::nullopt;
    if (is_leaf(node)) {
      (must_accept ? leaves.accepting : leaves.refusing).push_back(&node);
      continue;
    }
    const std::vector<Goal> ways = must_accept ? ways_to_accept(node) : ways_to_refuse(node);
    if (ways.size() == 1) {
      open.add(ways[0]);
      continue;
    }
    for (Goal way : ways) {
      budget_.spend(open.accepting.size() + open.refusing.size() + leaves.refusing.size());
      way.add(open);
      if (auto value = explore(goal, std::move(way), leaves)) return value;
    }
    return std::nullopt;
  }
  return propose(goal, leaves);
}

std::vector<Goal> Search::ways_to_accept(const Node& node) {
  const Nodes& parts = node.parts;
  budget_.spend(parts.size());
  std::vector<Goal> ways;
  switch (node.form) {
    case Form::any_of:
    case Form::one_of:
      for (std::size_t chosen = 0; chosen < parts.size(); ++chosen) {
        Goal& way = ways.emplace_back(Goal{{parts[chosen]}});
        // Among many alternatives, an overlap is left for the validator to weed out.
        if (node.form == Form::any_of || parts.size() > 4) continue;
        way.refusing = parts;
        way.refusing.erase(way.refusing.begin() + chosen);
      }
      return ways;
    case Form::negation:
      return {{{}, parts}};
    case Form::conditional:
      return {{{parts[0], parts[1]}}, {{parts[2]}, {parts[0]}}};
    case Form::object: {
      Node plain = node;
      budget_.spend(node.properties.size() + node.dependent_schemas.size());
      plain.dependent_schemas.clear();
      ways.resize(2, {{keep(std::move(plain))}});
      for (const auto& [name, schema] : node.dependent_schemas) ways[1].accepting.push_back(schema);
      return ways;
    }
    default:
      return {{parts}};
  }
}

std::vector<Goal> Search::ways_to_refuse(const Node& node) {
  const Nodes& parts = node.parts;
  budget_.spend(parts.size());
  std::vector<Goal> ways;
  switch (node.form) {
    case Form::any_of:
      return {{{}, parts}};
    case Form::one_of:
      ways.push_back({{}, parts});
      for (std::size_t second = 1; second < std::min<std::size_t>(parts.size(), 16); ++second) {
        for (std::size_t first = 0; first < second; ++first) {
          ways.push_back({{parts[first], parts[second]}});
        }
      }
      return ways;
    case Form::negation:
      return {{parts}};
    case Form::conditional:
      return {{{parts[0]}, {parts[1]}}, {{}, {parts[0], parts[2]}}};
    case Form::object:
      ways.push_back({{}, ways_to_accept(node)[0].accepting});
      for (const auto& [name, schema] : node.dependent_schemas) {
        const Node* trigger =
            keep({.form = Form::object, .demands_type = true, .required = {name}});
        ways.push_back({{trigger}, {schema}});
      }
      return ways;
    case Form::unevaluated:
      for (const Form type : {Form::object, Form::array}) {
        const Node* rest = type == Form::array ? node.additional_items : node.additional_properties;
        if (!rest) continue;
        ways.push_back({{}, {keep({.form = type, .items = rest, .additional_properties = rest})}});
      }
      [[fallthrough]];
    default:
      for (const Node* part : parts) ways.push_back({{}, {part}});
      return ways;
  }
}

std::optional<Json> Search::propose(const Goal& goal, const Goal& leaves) {
  const auto listed = std::ranges::find(leaves.accepting, Form::values, &Node::form);
  if (listed != leaves.accepting.end()) {
    for (const auto& [text, value] : (*listed)->values) {
      if (meets(goal, *value)) return *value;
    }
    return std::nullopt;
  }
  Nodes all = leaves.accepting;
  all.append_range(leaves.refusing);
  for (const Form type : types_to_try(leaves)) {
    if (type >= Form::array) {
      std::optional<Json> structure = build_structure(type, leaves);
      if (structure && meets(goal, *structure)) return structure;
    } else if (auto scalar = first_sample(type, all, budget_,
                                          [&](const Json& value) { return meets(goal, value); })) {
      return scalar;
    }
  }
  return std::nullopt;
}

std::optional<Json> find_witness(const Node& accepting, const Node& probe, const Node& refusing) {
  try {
    Search search;
    const Goal whole{{&accepting}, {&refusing, &probe}};
    // The probe alone is much the easier goal, and usually enough.
    std::optional<Json> witness = search.solve({{&accepting}, {&probe}});
    if (!witness || search.meets(whole, *witness)) return witness;
    return search.solve(whole);
  } catch (const TooComplex&) {
    return std::nullopt;
  }
}

}  // namespace ordercast::schemas
