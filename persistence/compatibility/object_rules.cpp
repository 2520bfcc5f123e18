#include <algorithm>

#include <fmt/format.h>

#include "persistence/compatibility/comparison.hpp"

namespace ordercast::schemas {
namespace {

bool has_default(const Node& node) {
  if (node.source && node.source->contains("default")) return true;
  return node.form == Form::reference && has_default(*node.parts[0]);
}

const Node* schema_under(const Node& object, const Pattern& pattern) {
  for (const PatternProperty& each : object.pattern_properties) {
    if (each.pattern->text() == pattern.text()) return each.schema;
  }
  return nullptr;
}

// Lets every name pass that either side declares, so that a probe can speak of the others.
Node with_declared_names(const Node& writer, const Node& reader) {
  Node object{Form::object};
  for (const Node* side : {&writer, &reader}) {
    for (const auto& [name, schema] : side->properties) object.properties[name] = &anything();
  }
  return object;
}

// The objects that describe the value itself: always, or only in some alternative or branch.
struct Objects {
  void collect(const Node& node, bool is_certain, Budget& budget) {
    budget.spend(1 + node.properties.size());
    if (node.form == Form::object) (is_certain ? certain : possible).push_back(&node);
    if (node.form == Form::negation) return;
    const bool applies_all = node.form == Form::all_of || node.form == Form::reference;
    for (std::size_t i = node.form == Form::conditional ? 1 : 0; i < node.parts.size(); ++i) {
      collect(*node.parts[i], is_certain && applies_all, budget);
    }
  }

  Nodes certain;
  Nodes possible;
};

std::map<std::string, Nodes> declarations_in(const Nodes& objects) {
  std::map<std::string, Nodes> declarations;
  for (const Node* object : objects) {
    for (const auto& [name, schema] : object->properties) declarations[name].push_back(schema);
  }
  return declarations;
}

Node with_member(const std::string& name, const Node* member) {
  return {.form = Form::object, .properties = {{name, member}}};
}

}  // namespace

void Comparison::compare_objects(const Node& writer, const Node& reader, Differences& found) {
  budget_.spend(writer.pattern_properties.size() * reader.pattern_properties.size() +
                reader.required.size() + writer.properties.size() + reader.properties.size());
  compare_required(writer, reader, found);
  for (const auto& [name, schema] : with_declared_names(writer, reader).properties) {
    compare_property(writer, reader, name, found);
  }
  compare_patterns(writer, reader, found);
  compare_additional(writer, reader, found);
  compare_dependencies(writer, reader, found);
  if (!reader.property_names) return;
  const Node* any_name = probe({.form = Form::string, .demands_type = true});
  nest(found,
       compare(writer.property_names ? *writer.property_names : *any_name, *reader.property_names),
       "/propertyNames",
       [](const Node* names) { return Node{.form = Form::object, .property_names = names}; });
}

bool Comparison::sends_nothing_undeclared(const Node& writer) const {
  return is_nothing(writer.additional_properties) ||
         (policy_ == Policy::lenient && !writer.additional_properties);
}

void Comparison::compare_required(const Node& writer, const Node& reader, Differences& found) {
  for (const std::string& name : reader.required) {
    if (writer.required.contains(name)) continue;
    const auto declared = reader.properties.find(name);
    const bool is_declared = declared != reader.properties.end();
    Difference difference{"REQUIRED_ATTRIBUTE_ADDED", "/required" + step_to(name),
                          "only the reader requires it",
                          probe({.form = Form::object, .required = {name}})};
    if (is_declared && has_default(*declared->second)) {
      difference.rule = "REQUIRED_ATTRIBUTE_WITH_DEFAULT_ADDED";
      difference.detail =
          "this passes as it does at Confluent, but no validator fills in a default";
      found.allow(std::move(difference));
      continue;
    }
    if (is_declared && !writer.properties.contains(name) && writer.additional_properties) {
      difference.rule = "REQUIRED_PROPERTY_ADDED_TO_UNOPEN_CONTENT_MODEL";
      difference.path = "/properties" + step_to(name);
    }
    found.add(std::move(difference));
  }
}

void Comparison::compare_property(const Node& writer, const Node& reader, const std::string& name,
                                  Differences& found) {
  const Nodes written = schemas_of_member(writer, name, budget_);
  const bool is_sent_unasked = policy_ == Policy::strict || writer.required.contains(name);
  if (written.empty() && !is_sent_unasked) return;
  const std::string path = "/properties" + step_to(name);
  const auto as_member = std::bind_front(with_member, name);
  for (const Node* read : schemas_of_member(reader, name, budget_)) {
    // The member fits all of the writer's schemas for it, so any one of them may meet the demand.
    Differences inner = compare(written.empty() ? anything() : *written[0], *read);
    for (std::size_t other = 1; other < written.size() && !inner.empty(); ++other) {
      if (Differences next = compare(*written[other], *read); next.empty()) inner = next;
    }
    if (!inner.empty() && written.empty()) {
      found.add({"PROPERTY_ADDED_TO_OPEN_CONTENT_MODEL", path,
                 "the writer's object is open, so this name may hold anything there",
                 probe(as_member(read))});
    } else if (!inner.empty() && !reader.properties.contains(name) && is_nothing(read)) {
      found.add({"PROPERTY_REMOVED_FROM_CLOSED_CONTENT_MODEL", path,
                 "the reader's object is closed, and lacks this property", probe(as_member(read))});
    } else {
      nest(found, std::move(inner), path, as_member);
    }
  }
}

// Leniency takes a name to be unused because one part of an allOf does not declare it, but another
// part may.
void Comparison::compare_across_parts(const Node& writer, const Node& reader, Differences& found) {
  if (policy_ == Policy::strict || writer.form != Form::all_of) return;
  Objects written;
  Objects read;
  written.collect(writer, true, budget_);
  read.collect(reader, true, budget_);
  if (read.certain.empty() || fits_strictly(writer, reader)) return;
  const auto certain = declarations_in(written.certain);
  auto declared = certain;
  declared.merge(declarations_in(written.possible));
  for (const Node* object : read.certain) {
    for (const auto& [name, schemas] : declared) {
      budget_.spend();
      for (const Node* demand : schemas_of_member(*object, name, budget_)) {
        const auto fits = [&](const Node* schema) { return compare(*schema, *demand).empty(); };
        if (certain.contains(name) && std::ranges::any_of(schemas, fits)) continue;
        const auto unfit = std::ranges::find_if_not(schemas, fits);
        if (unfit == schemas.end()) continue;
        nest(found, compare(**unfit, *demand), "/properties" + step_to(name),
             std::bind_front(with_member, name));
      }
    }
  }
}

// Which names two different patterns share is not worked out: they are taken to share some.
void Comparison::compare_patterns(const Node& writer, const Node& reader, Differences& found) {
  const auto under = [](const Pattern* pattern) {
    return [pattern](const Node* member) {
      return Node{.form = Form::object, .pattern_properties = {{pattern, member}}};
    };
  };
  for (const auto& [pattern, read] : reader.pattern_properties) {
    const std::string path = "/patternProperties" + step_to(pattern->text());
    if (const Node* written = schema_under(writer, *pattern)) {
      nest(found, compare(*written, *read), path, under(pattern));
      continue;
    }
    Nodes rivals;
    for (const PatternProperty& each : writer.pattern_properties) rivals.push_back(each.schema);
    if (!sends_nothing_undeclared(writer)) {
      rivals.push_back(writer.additional_properties ? writer.additional_properties : &anything());
    }
    const auto fits = [&, read = read](const Node* rival) { return fits_strictly(*rival, *read); };
    if (std::ranges::all_of(rivals, fits)) continue;
    const Difference added{"PATTERN_PROPERTY_ADDED", path,
                           "the writer may put other values under names that match",
                           probe(under(pattern)(read))};
    const auto is_replaced = [&, pattern = pattern](const auto& property) {
      return !reader.properties.contains(property.first) &&
             matches(*pattern, property.first, budget_);
    };
    std::ranges::any_of(writer.properties, is_replaced) ? found.allow(added) : found.add(added);
  }
  if (!reader.additional_properties) return;
  for (const auto& [pattern, written] : writer.pattern_properties) {
    if (schema_under(reader, *pattern) || fits_strictly(*written, *reader.additional_properties)) {
      continue;
    }
    found.add({"PATTERN_PROPERTY_REMOVED", "/patternProperties" + step_to(pattern->text()),
               "names that match fall to the reader's additionalProperties, which refuses them",
               probe(under(pattern)(reader.additional_properties))});
  }
}

void Comparison::compare_additional(const Node& writer, const Node& reader, Differences& found) {
  const Node* read = reader.additional_properties;
  if (!read || sends_nothing_undeclared(writer)) return;
  const auto as_additional = [&](const Node* additional) {
    Node object = with_declared_names(writer, reader);
    for (const auto& each : reader.pattern_properties) {
      object.pattern_properties.push_back({each.pattern, &anything()});
    }
    object.additional_properties = additional;
    return object;
  };
  const std::string path = "/additionalProperties";
  if (writer.additional_properties && !is_nothing(read)) {
    return nest(found, compare(*writer.additional_properties, *read), path, as_additional);
  }
  found.add({is_nothing(read) ? "ADDITIONAL_PROPERTIES_REMOVED" : "ADDITIONAL_PROPERTIES_NARROWED",
             path, "the writer allows further properties that the reader does not",
             probe(as_additional(read))});
}

void Comparison::compare_dependencies(const Node& writer, const Node& reader, Differences& found) {
  for (const auto& [name, read] : reader.dependent_required) {
    budget_.spend(1 + read.size());
    const auto written = writer.dependent_required.find(name);
    const bool is_added = written == writer.dependent_required.end();
    if (is_added ? read.empty() : std::ranges::includes(written->second, read)) continue;
    const char* rule = is_added                                       ? "DEPENDENCY_ARRAY_ADDED"
                       : std::ranges::includes(read, written->second) ? "DEPENDENCY_ARRAY_EXTENDED"
                                                                      : "DEPENDENCY_ARRAY_CHANGED";
    found.add({rule, "/dependencies" + step_to(name),
               "beside this property the reader requires " + excerpt(read),
               probe({.form = Form::object, .dependent_required = {{name, read}}})});
  }
  for (const auto& [name, read] : reader.dependent_schemas) {
    const std::string path = "/dependencies" + step_to(name);
    const auto as_dependent = [&name = name](const Node* schema) {
      return Node{.form = Form::object, .dependent_schemas = {{name, schema}}};
    };
    if (writer.dependent_schemas.contains(name)) {
      nest(found, compare(*writer.dependent_schemas.at(name), *read), path, as_dependent);
    } else {
      found.add({"DEPENDENCY_SCHEMA_ADDED", path,
                 "only the reader has a schema that comes with this property",
                 probe(as_dependent(read))});
    }
  }
}

}  // namespace ordercast::schemas
