#include <algorithm>

#include <fmt/core.h>

#include "persistence/compatibility/comparison.hpp"

namespace ordercast::schemas {
namespace {

bool is_sum(const Node& node) {
  return node.form == Form::any_of || node.form == Form::one_of;
}

// Parts that are written alike count once.
Nodes distinct_parts(const Node& node, Budget& budget) {
  if (node.is_implicit) return node.parts;
  Nodes parts;
  std::set<std::string> seen;
  for (const Node* part : node.parts) {
    const std::string text = part->source ? canonical(*part->source) : name_of(*part);
    budget.spend(1 + text.size() / 64);
    if (seen.insert(text).second) parts.push_back(part);
  }
  return parts;
}

std::string path_of(const Node& combinator) {
  return combinator.is_implicit ? "" : '/' + name_of(combinator);
}

std::string path_of(const Node& combinator, const Node* part) {
  if (combinator.is_implicit) return "";
  const auto index = std::ranges::find(combinator.parts, part) - combinator.parts.begin();
  return fmt::format("{}/{}", path_of(combinator), index);
}

void allow_overlap(const Node& reader, Differences& found) {
  if (reader.form != Form::one_of || reader.parts.size() == 1) return;
  found.allow({"ONE_OF_OVERLAPS", "/oneOf",
               "this passes as it does at Confluent, but a value can fit two alternatives",
               &reader});
}

// Gives each of the few a partner of its own among the many, moving earlier ones aside if need be.
struct Matching {
  bool seat(std::size_t one, std::vector<bool>& tried) {
    const Descent descent(depth, limits::comparison_depth);
    // Free places first, and from the same position on, as most parts stay where they are.
    for (const bool takes_a_place : {false, true}) {
      for (std::size_t offset = 0; offset < partners.size(); ++offset) {
        const std::size_t place = (one + offset) % partners.size();
        if (tried[place] || partners[place].has_value() != takes_a_place || !fits(one, place)) {
          continue;
        }
        tried[place] = true;
        if (takes_a_place && !seat(*partners[place], tried)) continue;
        partners[place] = one;
        return true;
      }
    }
    return false;
  }

  std::function<bool(std::size_t, std::size_t)> fits;
  // By place among the many.
  std::vector<std::optional<std::size_t>> partners;
  int depth = 0;
};

// The names and patterns of the properties, and the positions of the items, that a node evaluates
// whatever the value, or else those that it can evaluate at all.
enum class When { always, ever };

void add_evaluated(const Node& node, When when, std::set<std::string>& marks, Budget& budget) {
  budget.spend(1 + node.properties.size() + node.pattern_properties.size() + node.prefix.size());
  for (const auto& [name, schema] : node.properties) marks.insert("name " + name);
  for (const auto& each : node.pattern_properties) marks.insert("pattern " + each.pattern->text());
  for (std::size_t i = 0; i < node.prefix.size(); ++i) marks.insert("item " + std::to_string(i));
  const bool is_open_ended = node.evaluates_all || node.contains || node.form == Form::unevaluated;
  if (when == When::ever && is_open_ended) marks.insert("more");
  if (when == When::always && node.form != Form::all_of && node.form != Form::reference) return;
  for (const Node* part : node.parts) add_evaluated(*part, when, marks, budget);
  for (const auto& [name, part] : node.dependent_schemas) add_evaluated(*part, when, marks, budget);
}

}  // namespace

// One side is a combinator, and the other fits one of its parts.
std::optional<Differences> Comparison::compare_with_a_part(const Node& writer, const Node& reader) {
  const bool writer_combines = is_sum(writer) || writer.form == Form::all_of;
  const bool reader_combines = is_sum(reader) || reader.form == Form::all_of;
  const bool is_one_schema =
      !writer_combines || (writer.form == Form::all_of && writer.is_implicit);
  const bool tries_reader =
      is_one_schema && reader_combines && (is_sum(reader) || reader.parts.size() == 1);
  const bool tries_writer =
      !reader_combines && (writer.form == Form::all_of || writer.parts.size() == 1);
  if (!tries_reader && !tries_writer) return std::nullopt;

  const Node& combinator = tries_reader ? reader : writer;
  std::optional<Differences> nearest;
  for (const Node* part : combinator.parts) {
    Differences found;
    nest(found, tries_reader ? compare(writer, *part) : compare(*part, reader),
         path_of(combinator, part));
    if (found.empty()) {
      allow_overlap(reader, found);
      return found;
    }
    if (!nearest && resolved(*part).form == (tries_reader ? writer : reader).form) nearest = found;
  }
  return writer_combines && reader_combines ? std::nullopt : nearest;
}

Differences Comparison::compare_combinators(const Node& writer, const Node& reader) {
  const bool writer_is_single = writer.parts.size() == 1;
  const bool reader_is_single = reader.parts.size() == 1;
  const bool may_change = reader.form == Form::any_of ||
                          (writer_is_single && (reader_is_single || is_sum(reader))) ||
                          (reader_is_single && writer.form == Form::all_of);
  if (writer.form == reader.form || may_change) return match_parts(writer, reader);
  return {{{"COMBINED_TYPE_CHANGED", "",
            fmt::format("the writer has {} and the reader {}", name_of(writer), name_of(reader)),
            &reader}}};
}

Differences Comparison::match_parts(const Node& writer, const Node& reader) {
  const Nodes written = distinct_parts(writer, budget_);
  const Nodes read = distinct_parts(reader, budget_);
  Differences found;
  const auto refuse = [&](const char* rule, std::string detail) {
    found.add({rule, path_of(reader), std::move(detail), &reader});
    return found;
  };
  if (written.size() < read.size() && reader.form == Form::all_of) {
    return refuse("PRODUCT_TYPE_EXTENDED", "the reader has more conditions than the writer");
  }
  if ((written.size() > read.size() && is_sum(writer)) ||
      (read.empty() && is_sum(reader) && !is_sum(writer))) {
    return refuse("SUM_TYPE_NARROWED", "the reader has fewer alternatives than the writer");
  }
  if (written.empty() && !is_sum(writer) && is_sum(reader)) {
    return refuse("COMBINED_TYPE_CHANGED", "only the reader has any condition");
  }

  const bool seats_read = read.size() < written.size();
  const Nodes& few = seats_read ? read : written;
  const Nodes& many = seats_read ? written : read;
  const auto between = [&](std::size_t one, std::size_t place) {
    return seats_read ? compare(*many[place], *few[one]) : compare(*few[one], *many[place]);
  };
  Matching matching{[&](std::size_t one, std::size_t place) { return between(one, place).empty(); },
                    std::vector<std::optional<std::size_t>>(many.size())};
  std::vector<std::size_t> unseated;
  for (std::size_t one = 0; one < few.size() && unseated.size() < limits::findings; ++one) {
    std::vector<bool> tried(many.size());
    if (!matching.seat(one, tried)) unseated.push_back(one);
  }
  // A part without a partner is best explained against a free one of the same form.
  for (std::size_t place = 0; place < many.size(); ++place) {
    std::optional<std::size_t> one = matching.partners[place];
    const auto alike = std::ranges::find_if(unseated, [&](std::size_t each) {
      return resolved(*few[each]).form == resolved(*many[place]).form;
    });
    if (!one && alike != unseated.end()) {
      one = *alike;
      unseated.erase(alike);
    }
    if (!one) continue;
    const Differences inner = between(*one, place);
    if (!inner.empty() || !inner.allowances.empty()) {
      nest(found, inner, path_of(reader, seats_read ? few[*one] : many[place]));
    }
  }
  if (!unseated.empty()) {
    refuse("COMBINED_TYPE_SUBSCHEMAS_CHANGED", "a subschema has no counterpart that fits it");
  }
  allow_overlap(reader, found);
  return found;
}

Differences Comparison::compare_conditionals(const Node& writer, const Node& reader) {
  if (!fits_strictly(*writer.parts[0], *reader.parts[0]) ||
      !fits_strictly(*reader.parts[0], *writer.parts[0])) {
    return {{{"CONDITION_CHANGED", "/if", "the two conditions differ", &reader}}};
  }
  Differences found;
  for (const auto& [branch, path] : {std::pair{1, "/then"}, {2, "/else"}}) {
    const Node& demand = *reader.parts[branch];
    const auto meets_it = [&](const Node* sibling) { return fits_strictly(*sibling, demand); };
    if (std::ranges::any_of(writer.siblings, meets_it)) continue;
    nest(found, compare(*writer.parts[branch], demand), path,
         [&, branch = branch](const Node* inner) {
           Node only{.form = Form::conditional,
                     .parts = {reader.parts[0], &anything(), &anything()}};
           only.parts[branch] = inner;
           return only;
         });
  }
  return found;
}

Differences Comparison::compare_unevaluated(const Node& writer, const Node& reader) {
  Differences undecided{{{"UNDECIDED", "",
                          "what `unevaluatedProperties` or `unevaluatedItems` covers may have "
                          "grown; that cannot be decided here, so the change is refused",
                          &reader}}};
  if (writer.form != Form::unevaluated) return undecided;
  const std::string text = canonical(*writer.source);
  budget_.spend(text.size() / 16);
  const bool refers = text.contains("$ref\"") || text.contains("Ref\"");
  if (!refers && text == canonical(*reader.source)) return {};

  Differences found = compare(*writer.parts[0], *reader.parts[0]);
  for (const auto& [member, path] : {std::pair{&Node::additional_items, "/unevaluatedItems"},
                                     {&Node::additional_properties, "/unevaluatedProperties"}}) {
    if (!(reader.*member)) continue;
    nest(found, compare(writer.*member ? *(writer.*member) : anything(), *(reader.*member)), path,
         [&](const Node*) { return reader; });
  }
  std::set<std::string> ever;
  std::set<std::string> always;
  add_evaluated(*writer.parts[0], When::ever, ever, budget_);
  add_evaluated(*reader.parts[0], When::always, always, budget_);
  return found.empty() && !std::ranges::includes(always, ever) ? undecided : found;
}

}  // namespace ordercast::schemas
