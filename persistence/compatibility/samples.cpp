#include "persistence/compatibility/samples.hpp"

#include <cmath>

#include <fmt/core.h>

#include "persistence/schemas/formats.hpp"
#include "persistence/schemas/limits.hpp"

namespace ordercast::schemas {
namespace {

using WillDo = std::function<bool(const Json&)>;

// Offers each value once, and keeps the first that will do.
struct Offers {
  bool offer(const Json& value) {
    budget.spend(1 + (value.is_string() ? value.get_ref<const std::string&>().size() / 64 : 0));
    if (!taken && seen.insert(value.dump()).second && will_do(value)) taken = value;
    return taken.has_value();
  }

  Budget& budget;
  const WillDo& will_do;
  std::set<std::string> seen;
  std::optional<Json> taken;
};

// So that three times 0.1 is 0.3.
Json tidy(Number number) {
  if (!std::isfinite(double(number))) return 0;
  if (number == std::floor(number)) return number_as_json(number);
  return number_as_json(std::strtod(fmt::format("{:.15g}", double(number)).c_str(), nullptr));
}

// Of the values that lists rule out, which a sample may have to get past.
std::size_t listed_count(const Nodes& nodes) {
  std::size_t count = 0;
  for (const Node* node : nodes) count += node->values.size();
  return count;
}

void offer_numbers(const Nodes& nodes, Offers& offers) {
  std::vector<Number> edges{0};
  std::vector<Number> units{1};
  for (const Node* node : nodes) {
    if (node->form != Form::number) continue;
    for (const Json* bound : {node->least, node->most, node->above, node->below}) {
      if (bound) edges.push_back(number_in(*bound));
    }
    if (node->multiple_of) units.push_back(number_in(*node->multiple_of));
  }
  if (units.size() > 2) units.push_back(units[1] * units[2]);
  units.insert(units.end(), {0.5, 0.001});
  const auto reach = std::int64_t(listed_count(nodes)) + 3;
  for (const Number unit : units) {
    for (const Number edge : edges) {
      for (std::int64_t step = 0; step <= reach; ++step) {
        const Number nearest = std::round(edge / unit);
        if (offers.offer(tidy((nearest + step) * unit))) return;
        if (offers.offer(tidy((nearest - step) * unit))) return;
      }
    }
  }
  for (const Number edge : edges) {
    for (const Number other : edges) {
      if (offers.offer(tidy((edge + other) / 2)) || offers.offer(tidy(edge * 2))) return;
    }
  }
}

std::vector<std::size_t> lengths_at_edges(const Nodes& nodes) {
  std::vector<std::size_t> lengths{1};
  for (const Node* node : nodes) {
    for (const Json* bound : {node->least, node->most}) {
      if (node->form != Form::string || !bound) continue;
      const Number edge = number_in(*bound);
      for (const Number length : {edge, edge + 1, edge - 1}) {
        if (length >= 0 && length <= limits::witness_length) lengths.push_back(std::size_t(length));
      }
    }
  }
  lengths.push_back(0);
  return lengths;
}

void offer_matches(const Pattern& pattern, const std::vector<std::size_t>& lengths,
                   Offers& offers) {
  for (std::size_t variant = 0; variant < 6; ++variant) {
    const std::string shortest = sample_matching(pattern, 0, variant, offers.budget);
    for (const std::size_t length : lengths) {
      const std::size_t missing = length - std::min(length, shortest.size());
      if (offers.offer(shortest + std::string(missing, 'a')) ||
          offers.offer(sample_matching(pattern, missing, variant, offers.budget))) {
        return;
      }
    }
    for (const std::size_t stretch : {1, 2, 8, 64}) {
      if (offers.offer(sample_matching(pattern, stretch, variant, offers.budget))) return;
    }
    if (offers.offer(shortest + '!') || offers.offer('!' + shortest)) return;
  }
}

void offer_strings(const Nodes& nodes, Offers& offers) {
  const std::vector<std::size_t> lengths = lengths_at_edges(nodes);
  for (const Node* node : nodes) {
    const Format* format = node->format ? format_named(node->format->get<std::string>()) : nullptr;
    if (format && offers.offer(format->example)) return;
  }
  for (const char filler : {'a', 'A', '0', '!'}) {
    for (const std::size_t length : lengths) {
      if (offers.offer(std::string(length, filler))) return;
    }
  }
  for (const Node* node : nodes) {
    if (node->pattern && !offers.taken) offer_matches(*node->pattern, lengths, offers);
  }
  for (std::size_t count = listed_count(nodes); count > 0; --count) {
    if (offers.offer(std::to_string(count))) return;
  }
}

}  // namespace

std::optional<Json> first_sample(Form type, const Nodes& nodes, Budget& budget,
                                 const WillDo& will_do) {
  Offers offers{budget, will_do};
  budget.spend(nodes.size());
  if (type == Form::null) offers.offer(nullptr);
  if (type == Form::boolean && !offers.offer(true)) offers.offer(false);
  if (type == Form::number) offer_numbers(nodes, offers);
  if (type == Form::string) offer_strings(nodes, offers);
  return offers.taken;
}

}  // namespace ordercast::schemas
