#include <algorithm>

#include "persistence/compatibility/samples.hpp"
#include "persistence/compatibility/search.hpp"

namespace ordercast::schemas {
namespace {

std::size_t as_size(Number count) {
  return std::size_t(std::min<Number>(count, limits::witness_length + 1));
}

std::size_t least_size(std::size_t planned, const Nodes& accepting) {
  for (const Node* node : accepting) {
    if (node->least) planned = std::max(planned, as_size(number_in(*node->least)));
  }
  return planned;
}

Nodes of_type(Form type, Nodes nodes) {
  std::erase_if(nodes, [&](const Node* node) { return node->form != type; });
  return nodes;
}

}  // namespace

// Starts from the smallest that is accepted, and changes it for each node that has yet to refuse.
std::optional<Json> Search::build_structure(Form type, const Goal& leaves) {
  const Nodes accepting = of_type(type, leaves.accepting);
  const auto build = [&](const Plan& plan) {
    return type == Form::array ? build_array(plan, accepting) : build_object(plan, accepting);
  };
  Plan plan;
  std::optional<Json> value = build(plan);
  Goal reached{leaves.accepting};
  for (const Node* refusing : leaves.refusing) {
    reached.refusing.push_back(refusing);
    if (!value || meets(reached, *value)) continue;
    const auto plans = type == Form::array ? plans_against_array(plan, *refusing, accepting)
                                           : plans_against_object(plan, *refusing, accepting);
    const auto working = std::ranges::find_if(plans, [&](const Plan& each) {
      value = build(each);
      return value && meets(reached, *value);
    });
    if (working == plans.end()) return std::nullopt;
    plan = *working;
  }
  return value;
}

std::vector<Search::Plan> Search::plans_against_array(const Plan& base, const Node& refusing,
                                                      const Nodes& accepting) {
  std::vector<Plan> plans;
  const auto with_size = [&](std::size_t size) -> Plan& {
    budget_.spend(1 + base.members.size());
    Plan& plan = plans.emplace_back(base);
    plan.size = std::max(plan.size, size);
    return plan;
  };
  if (refusing.most) with_size(as_size(number_in(*refusing.most)) + 1);
  if (refusing.has_unique_items) with_size(2).repeats_an_item = true;
  if (refusing.contains) {
    with_size(0).every_item.refusing.push_back(refusing.contains);
    with_size(as_size(refusing.most_contained) + 1)
        .every_item.accepting.push_back(refusing.contains);
  }
  std::size_t positions = std::max(refusing.prefix.size(), base.size) + 2;
  for (const Node* node : accepting) positions = std::max(positions, node->prefix.size() + 2);
  for (std::size_t index = 0; index < positions; ++index) {
    const Node* schema = schema_of_item(refusing, index);
    if (!schema || schema == &anything()) continue;
    with_size(index + 1).members[std::to_string(index)].refusing.push_back(schema);
  }
  with_size(base.size + 1);
  return plans;
}

std::optional<Json> Search::build_array(const Plan& plan, const Nodes& accepting) {
  std::size_t size = least_size(plan.size, accepting);
  for (const Node* node : accepting) {
    if (node->contains) size = std::max(size, as_size(node->least_contained));
  }
  if (size > limits::witness_length) return std::nullopt;
  Json array = Json::array();
  Node earlier{Form::values};
  Goal last;
  for (std::size_t index = 0; index < size; ++index) {
    budget_.spend();
    Goal goal = plan.every_item;
    if (plan.members.contains(std::to_string(index)))
      goal.add(plan.members.at(std::to_string(index)));
    bool must_differ = false;
    for (const Node* node : accepting) {
      if (const Node* schema = schema_of_item(*node, index)) goal.accepting.push_back(schema);
      if (node->contains && size - index <= node->least_contained)
        goal.accepting.push_back(node->contains);
      must_differ |= node->has_unique_items;
    }
    if (must_differ) goal.refusing.push_back(&earlier);
    const bool is_like_the_last =
        goal.accepting == last.accepting && goal.refusing == last.refusing;
    const bool repeats = plan.repeats_an_item && index + 1 == size;
    std::optional<Json> item;
    if (index > 0 && !must_differ && (is_like_the_last || repeats)) {
      budget_.spend(array.back().dump().size() / 8);
      item = array.back();
    } else {
      item = solve(goal);
    }
    if (!item) return std::nullopt;
    if (must_differ) earlier.values.emplace(canonical(*item), nullptr);
    array.push_back(std::move(*item));
    last = std::move(goal);
  }
  return array;
}

// The declared names, some that match the patterns, and that many which are new.
std::vector<std::string> Search::names_from(const Nodes& objects, std::size_t fresh) {
  std::vector<std::string> names;
  Goal any_name{{keep({.form = Form::string, .demands_type = true})}};
  for (const Node* object : objects) {
    for (const auto& [name, schema] : object->properties) names.push_back(name);
    for (const auto& each : object->pattern_properties) {
      for (const std::size_t stretch : {0, 1, 2}) {
        const std::string name = sample_matching(*each.pattern, stretch, 0, budget_);
        names.insert(names.end(), {name, name + 'x'});
      }
    }
    if (object->property_names) any_name.accepting.push_back(object->property_names);
  }
  for (std::size_t i = 1; i <= fresh; ++i) {
    names.push_back(i == 1 ? "other" : "other" + std::to_string(i));
  }
  if (any_name.accepting.size() > 1) {
    if (const auto name = solve(any_name)) names.push_back(*name);
  }
  budget_.spend(names.size());
  return names;
}

std::vector<Search::Plan> Search::plans_against_object(const Plan& base, const Node& refusing,
                                                       const Nodes& accepting) {
  std::vector<Plan> plans;
  const auto with_member = [&](const std::string& name) -> Goal& {
    budget_.spend(1 + base.members.size());
    return plans.emplace_back(base).members[name];
  };
  if (refusing.most) plans.emplace_back(base).size = as_size(number_in(*refusing.most)) + 1;
  for (const auto& [name, others] : refusing.dependent_required) with_member(name);
  Nodes objects = accepting;
  objects.push_back(&refusing);
  for (const std::string& name : names_from(objects, 2)) {
    for (const Node* schema : schemas_of_member(refusing, name, budget_)) {
      if (schema != &anything()) with_member(name).refusing.push_back(schema);
    }
    if (refusing.property_names || refusing.form == Form::values) with_member(name);
  }
  if (refusing.property_names) {
    Goal bad_name{{keep({.form = Form::string, .demands_type = true})}, {refusing.property_names}};
    for (const Node* node : accepting) {
      if (node->property_names) bad_name.accepting.push_back(node->property_names);
    }
    if (const auto name = solve(bad_name)) with_member(*name);
  }
  return plans;
}

std::optional<Json> Search::build_object(const Plan& plan, const Nodes& accepting) {
  Json object = Json::object();
  std::vector<std::string> wanted;
  wanted.reserve(plan.members.size());
  for (const auto& [name, goal] : plan.members) wanted.push_back(name);
  for (const Node* node : accepting) {
    wanted.append_range(node->required);
  }
  const auto add = [&](const std::string& name) {
    budget_.spend(1 + name.size() / 16);
    if (object.contains(name)) return true;
    Goal goal = plan.members.contains(name) ? plan.members.at(name) : Goal();
    std::vector<std::string> dependents;
    for (const Node* node : accepting) {
      if (node->property_names && !meets({{node->property_names}}, name)) return false;
      goal.add({schemas_of_member(*node, name, budget_)});
      if (!node->dependent_required.contains(name)) continue;
      std::ranges::copy(node->dependent_required.at(name), std::back_inserter(dependents));
    }
    std::optional<Json> member = solve(goal);
    if (!member) return false;
    object[name] = std::move(*member);
    wanted.append_range(dependents);
    return true;
  };
  const std::size_t size = least_size(plan.size, accepting);
  if (size > limits::witness_length) return std::nullopt;
  const std::vector<std::string> spare =
      size > 0 ? names_from(accepting, size) : std::vector<std::string>();
  for (auto next = spare.begin(); !wanted.empty() || object.size() < size;) {
    if (!wanted.empty()) {
      const std::string name = std::move(wanted.back());
      wanted.pop_back();
      if (!add(name)) return std::nullopt;
    } else if (next != spare.end()) {
      add(*next++);
    } else {
      return std::nullopt;
    }
  }
  return object;
}

}  // namespace ordercast::schemas
