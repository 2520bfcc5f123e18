#include "persistence/compatibility/comparison.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace ordercast::schemas {
namespace {

bool is_combinator(const Node& node) {
  return node.form == Form::all_of || node.form == Form::any_of || node.form == Form::one_of;
}

// Kafka Connect writes its bytes as a string or as a number, and reads either.
bool is_connect_bytes(const Node& node) {
  return node.source && node.source->value("connect.type", Json()) == "bytes";
}

}  // namespace

void Differences::add(Difference difference) {
  if (list.size() < limits::findings) list.push_back(std::move(difference));
}

void Differences::allow(Difference difference) {
  if (allowances.size() < limits::findings) allowances.push_back(std::move(difference));
}

Differences Comparison::compare(const Node& writer, const Node& reader) {
  budget_.spend(4);
  const Key key{&resolved(writer), &resolved(reader), policy_};
  const auto [entry, is_new] = known_.try_emplace(key);
  if (is_new) {
    const Descent descent(depth_, limits::comparison_depth);
    const std::size_t before = fitting_.size();
    entry->second = compare_forms(resolved(writer), resolved(reader));
    if (entry->second.empty())
      compare_across_parts(resolved(writer), resolved(reader), entry->second);
    if (entry->second.empty()) {
      fitting_.push_back(key);
    } else {
      for (; fitting_.size() > before; fitting_.pop_back()) known_.erase(fitting_.back());
    }
  }
  for (const auto* list : {&entry->second.list, &entry->second.allowances}) {
    for (const Difference& each : *list)
      budget_.spend(1 + (each.path.size() + each.detail.size()) / 64);
  }
  return entry->second;
}

Differences Comparison::compare_forms(const Node& writer, const Node& reader) {
  if (writer.form == Form::nothing || reader.form == Form::anything) return {};
  if (is_combinator(writer) || is_combinator(reader)) {
    if (auto through_a_part = compare_with_a_part(writer, reader)) return *through_a_part;
    if (is_combinator(writer) && is_combinator(reader)) return compare_combinators(writer, reader);
  }
  if (reader.form == Form::unevaluated) return compare_unevaluated(writer, reader);
  if (writer.form == Form::unevaluated) return compare(*writer.parts[0], reader);

  Differences found;
  if (writer.form != reader.form) {
    const Difference change{
        "TYPE_CHANGED", "",
        fmt::format("the writer has {} and the reader {}", name_of(writer), name_of(reader)),
        &reader};
    is_connect_bytes(writer) && is_connect_bytes(reader) ? found.allow(change) : found.add(change);
    return found;
  }
  if (reader.form == Form::values) return compare_values(writer, reader);
  if (reader.form == Form::conditional) return compare_conditionals(writer, reader);
  if (reader.form == Form::negation) {
    if (fits_strictly(*reader.parts[0], *writer.parts[0])) return {};
    return {{{"NOT_TYPE_EXTENDED", "/not", "the reader rules out more than the writer", &reader}}};
  }
  if (reader.demands_type && !writer.demands_type) {
    found.add({"TYPE_NARROWED", "/type", "only the reader demands " + name_of(reader),
               probe({.form = reader.form, .demands_type = true})});
  }
  compare_bounds(writer, reader, found);
  if (reader.form == Form::number) compare_numbers(writer, reader, found);
  if (reader.form == Form::string) compare_strings(writer, reader, found);
  if (reader.form == Form::array) compare_arrays(writer, reader, found);
  if (reader.form == Form::object) compare_objects(writer, reader, found);
  return found;
}

bool Comparison::fits_strictly(const Node& writer, const Node& reader) {
  const Policy given = std::exchange(policy_, Policy::strict);
  const Differences found = compare(writer, reader);
  policy_ = given;
  // An allowance for oneOf is there even between equals, which must fit.
  return found.empty() && std::ranges::all_of(found.allowances, [](const Difference& each) {
           return each.rule == "ONE_OF_OVERLAPS";
         });
}

void Comparison::nest(Differences& outer, Differences inner, const std::string& path,
                      const Enclose& enclose) {
  const auto nested = [&](Difference difference) {
    difference.path.insert(0, path);
    if (enclose) difference.probe = probe(enclose(difference.probe));
    return difference;
  };
  for (Difference& each : inner.list) outer.add(nested(std::move(each)));
  for (Difference& each : inner.allowances) outer.allow(nested(std::move(each)));
}

const Node* Comparison::probe(Node node) {
  budget_.spend(20 + node.properties.size() + node.pattern_properties.size() + node.prefix.size());
  return &probes_.emplace_back(std::move(node));
}

}  // namespace ordercast::schemas
