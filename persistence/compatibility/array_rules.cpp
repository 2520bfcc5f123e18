#include <fmt/core.h>

#include "persistence/compatibility/comparison.hpp"

namespace ordercast::schemas {
namespace {

Node tuple_with(std::size_t length, const Node* additional) {
  return {.form = Form::array,
          .is_tuple = true,
          .prefix = Nodes(length, &anything()),
          .additional_items = additional};
}

bool has_prefix_items(const Node& array) {
  return array.source->contains("prefixItems");
}

}  // namespace

void Comparison::compare_arrays(const Node& writer, const Node& reader, Differences& found) {
  const auto as_items = [](const Node* items) { return Node{.form = Form::array, .items = items}; };
  if (reader.items && writer.items) {
    nest(found, compare(*writer.items, *reader.items), "/items", as_items);
  } else if (reader.items) {
    found.add({"SCHEMA_ADDED", "/items", "only the reader has one schema for all items",
               probe(as_items(reader.items))});
  }
  compare_tuples(writer, reader, found);
  compare_contains(writer, reader, found);
  if (reader.has_unique_items && !writer.has_unique_items) {
    found.add({"UNIQUE_ITEMS_ADDED", "/uniqueItems", "only the reader forbids equal items",
               probe({.form = Form::array, .has_unique_items = true})});
  }
}

void Comparison::compare_tuples(const Node& writer, const Node& reader, Differences& found) {
  // Outside a tuple, `additionalItems` holds nothing back.
  const Node* written_rest =
      writer.is_tuple || !reader.is_tuple ? writer.additional_items : nullptr;
  const Node* read_rest = reader.additional_items;
  const std::size_t length = std::max(writer.prefix.size(), reader.prefix.size());
  for (std::size_t index = 0; index < length; ++index) {
    const Node* written = index < writer.prefix.size() ? writer.prefix[index] : written_rest;
    const Node* read = index < reader.prefix.size() ? reader.prefix[index] : read_rest;
    const Differences inner = compare(written ? *written : anything(), read ? *read : anything());
    if (inner.empty() && inner.allowances.empty()) continue;
    const bool is_prefix_items = has_prefix_items(writer) || has_prefix_items(reader);
    const auto path = fmt::format("/{}/{}", is_prefix_items ? "prefixItems" : "items", index);
    const auto in_place = [&](const Node* item) {
      Node tuple = tuple_with(index, nullptr);
      tuple.prefix.push_back(item);
      return tuple;
    };
    if (!inner.empty() && !written) {
      found.add({"ITEM_ADDED_TO_OPEN_CONTENT_MODEL", path,
                 "the writer allows anything at this position", probe(in_place(read))});
    } else if (!inner.empty() && index >= reader.prefix.size() && is_nothing(read)) {
      found.add({"ITEM_REMOVED_FROM_CLOSED_CONTENT_MODEL", path,
                 "the reader allows no item at this position", probe(in_place(read))});
    } else {
      nest(found, inner, path, in_place);
    }
  }

  if (!read_rest) return;
  const std::string path = has_prefix_items(reader) ? "/items" : "/additionalItems";
  const auto as_rest = [&](const Node* rest) { return tuple_with(length, rest); };
  if (written_rest && !is_nothing(read_rest)) {
    nest(found, compare(*written_rest, *read_rest), path, as_rest);
  } else if (!is_nothing(written_rest)) {
    found.add({is_nothing(read_rest) ? "ADDITIONAL_ITEMS_REMOVED" : "ADDITIONAL_ITEMS_NARROWED",
               path, "the writer allows further items that the reader does not",
               probe(as_rest(read_rest))});
  }
}

void Comparison::compare_contains(const Node& writer, const Node& reader, Differences& found) {
  if (!reader.contains) return;
  const bool has_ceiling = reader.most_contained < std::numeric_limits<Number>::infinity();
  // Under a ceiling, an item that newly fits can be one too many.
  if (writer.contains && writer.least_contained >= reader.least_contained &&
      writer.most_contained <= reader.most_contained &&
      fits_strictly(*writer.contains, *reader.contains) &&
      (!has_ceiling || fits_strictly(*reader.contains, *writer.contains))) {
    return;
  }
  found.add({writer.contains ? "CONTAINS_CHANGED" : "CONTAINS_ADDED", "/contains",
             "the writer does not promise the items that the reader looks for",
             probe({.form = Form::array,
                    .contains = reader.contains,
                    .least_contained = reader.least_contained,
                    .most_contained = reader.most_contained})});
}

}  // namespace ordercast::schemas
