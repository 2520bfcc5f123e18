#include "persistence/contracts/fulfilment.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "persistence/contracts/reshape.hpp"
#include "persistence/schemas/values.hpp"

namespace ordercast::schemas {
namespace {

// The schema of exactly what the conversion gives, which the proposed schema must then accept.
struct Conversion {
  struct Filled {
    Json schema;
    // It is there whenever the field that holds it is.
    bool is_certain;
  };

  // The innermost stored field around this one that can be missing; empty if none can.
  std::string condition_of(const std::string& origin) const {
    std::string condition;
    for (const Field& field : stored.fields()) {
      if (!field.is_required && is_within(origin, field.pointer)) condition = field.pointer;
    }
    return condition;
  }

  // `holder` is the origin of the nearest field around it that has one.
  const Field* origin_of(const Field& field, const std::string& usual,
                         const std::string& holder) const {
    if (!field.moved_from || stored.find(field.pointer)) return stored.find(usual);
    const Field* origin = stored.find(*field.moved_from);
    const auto refuse = [&](const char* detail) {
      throw InvalidSchema(fmt::format("{}: x-moved-from {}", field.pointer, detail));
    };
    if (!origin) refuse("must point to a field of the shipped schema, such as /order_id");
    if (stored.find(usual)) refuse("cannot replace a field that comes with the one around it");
    if (!is_within(origin->pointer, condition_of(holder)) || field.is_item() ||
        std::ranges::count(origin->pointer, '*') != std::ranges::count(field.pointer, '*')) {
      refuse("cannot move a field into or out of an array's items, or into an optional object");
    }
    return origin;
  }

  // `usual` is where the field comes from unless it says otherwise.
  std::optional<Filled> fill(const Field& field, const std::string& usual,
                             const std::string& holder) {
    const Field* origin = origin_of(field, usual, holder);
    const bool is_certain = origin && is_within(holder, condition_of(origin->pointer));
    if (origin && (field.is_leaf || origin->is_leaf)) return Filled{*origin->schema, is_certain};
    Json schema = fill_inside(field.pointer, origin ? origin->pointer : usual,
                              origin ? origin->pointer : holder);
    if (origin && origin->schema->contains("items") != schema.contains("items")) {
      return Filled{*origin->schema, is_certain};
    }
    if (origin) return Filled{std::move(schema), is_certain};
    if (schema.contains("properties")) return Filled{schema, schema.contains("required")};
    unfilled.push_back(field.pointer);
    return std::nullopt;
  }

  Json fill_inside(const std::string& pointer, const std::string& origin,
                   const std::string& holder) {
    Json schema{{"type", "object"}, {"additionalProperties", false}};
    for (const Field& field : proposed.fields()) {
      if (!is_within(field.pointer, pointer) || field.pointer.rfind('/') != pointer.size())
        continue;
      const std::string step = field.pointer.substr(pointer.size());
      std::optional<Filled> filled = fill(field, origin + step, holder);
      if (!filled) continue;
      if (field.is_item()) return {{"type", "array"}, {"items", std::move(filled->schema)}};
      const std::string name = Json::json_pointer(step).back();
      schema["properties"][name] = std::move(filled->schema);
      if (filled->is_certain) schema["required"] += name;
    }
    return schema;
  }

  const Contract& stored;
  const Contract& proposed;
  std::vector<std::string> unfilled;
};

}  // namespace

Verdict check_fulfilment(const Contract& stored, const Contract& proposed) {
  Conversion conversion{stored, proposed};
  const Schema converted(conversion.fill_inside("", "", "").dump());
  Verdict verdict = check_reading({"what ordercast can send", converted},
                                  {"the new schema", proposed.schema()}, Policy::strict);
  // Here a break that Confluent would let pass is one that ordercast itself would send.
  verdict.add({.refusals = std::exchange(verdict.warnings, {})});
  for (const std::string& pointer : conversion.unfilled) {
    verdict.warnings.push_back(
        {"FIELD_NEVER_SENT", pointer,
         fmt::format("FIELD_NEVER_SENT at {}: ordercast has no value for this field. To fill it "
                     "from another, give it an x-moved-from.",
                     pointer)});
  }
  return verdict;
}

Verdict check_successor(const NamedSchema& promised, const Contract& built) {
  Verdict verdict =
      check_change(promised, {"this build", built.schema()}, Level::full, Policy::lenient);
  verdict.add({.refusals = std::exchange(verdict.warnings, {})});
  const Contract earlier(promised.schema, built.major);
  for (const Field& field : earlier.fields()) {
    if (built.carries(field.pointer)) continue;
    verdict.refusals.push_back(
        {"FIELD_REMOVED", field.pointer,
         fmt::format("FIELD_REMOVED at {}: {} has it, so only a new major version may lack it.",
                     field.pointer, promised.name)});
  }
  return verdict;
}

}  // namespace ordercast::schemas
