#include "persistence/tables/json/feed_mapping.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "domain/tables/invalid_input.hpp"
#include "domain/values/text.hpp"
#include "persistence/tables/json/row_json.hpp"

namespace ordercast::tables {

// The first step of a feed's pointer. Those from `subject` on exist only in events.
enum class FactPart {
  data,
  item,
  index,
  id,
  type,
  time,
  subject,
  partitionkey,
  sequence,
  aggregateversion,
  correlationid,
  causationid
};

template <>
inline constexpr std::array names_of<FactPart>{
    "/data",          "/item",       "/index",        "/id",       "/type",
    "/time",          "/subject",    "/partitionkey", "/sequence", "/aggregateversion",
    "/correlationid", "/causationid"};

namespace {

struct FactPointer {
  FactPart part = FactPart::data;
  nlohmann::json::json_pointer rest;

  FactPointer() = default;
  FactPointer(const std::string& text, const Feed& feed) {
    require_prose(text, limits::name_bytes);
    const std::size_t end = std::min(text.find('/', 1), text.size());
    part = named<FactPart>(std::string_view(text).substr(0, end));
    if (part >= FactPart::subject && feed.source == FactSource::record) {
      throw InvalidValue("must start with /id, /time, /type or /data, which is all a record has");
    }
    if ((part == FactPart::item || part == FactPart::index) && !feed.each) {
      throw InvalidValue("needs the feed to have `each`");
    }
    if (part > FactPart::item && end < text.size()) {
      throw InvalidValue("must not go deeper, which only /data and /item can");
    }
    try {
      rest = nlohmann::json::json_pointer(text.substr(end));
    } catch (const nlohmann::json::parse_error&) {
      throw InvalidValue("must be a JSON pointer, in which ~ is followed by 0 or 1");
    }
  }

  const nlohmann::json* find_in(const nlohmann::json& root) const {
    try {
      return root.contains(rest) ? &root[rest] : nullptr;
    } catch (const nlohmann::json::exception&) {
      // An array was given a step that no index could be.
      return nullptr;
    }
  }
};

nlohmann::json attribute_of(const Fact& fact, FactPart part) {
  switch (part) {
    case FactPart::id:
      return fact.id;
    case FactPart::type:
      return fact.type;
    case FactPart::time:
      return format_time(fact.time);
    case FactPart::subject:
      return fact.event->aggregate_id;
    case FactPart::partitionkey:
      return fact.event->ordering_key;
    case FactPart::sequence:
      return fact.event->position;
    case FactPart::aggregateversion:
      return fact.event->aggregate_version;
    case FactPart::correlationid:
      return fact.event->correlation_id;
    default:
      return fact.event->causation_id;
  }
}

// Events of one aggregate can share a microsecond, and the later one has to win.
Time write_time_of(const Fact& fact) {
  return fact.time + Time::duration(fact.event != nullptr ? fact.event->aggregate_version : 0);
}

}  // namespace

class FeedMapping::Rule {
 public:
  Rule(const Schema& schema, const Feed& feed) : schema_(schema), feed_(feed) {
    if (feed.each) {
      each_ = within("each", [&] { return FactPointer(*feed.each, feed); });
      if (each_->part != FactPart::data) throw InvalidInput("/each", "must start with /data");
    }
    within("columns", [&] {
      for (const FedColumn& fed : feed.columns) add_source(fed);
    });
  }

  const Feed& feed() const { return feed_; }

  template <class Emit>
  void make_rows(const Fact& fact, const Stamp& stamp, const Emit& emit) const {
    if (!each_) {
      emit(make_row(fact, stamp, fact.data, 0));
      return;
    }
    const nlohmann::json* items = each_->find_in(fact.data);
    if (items == nullptr || items->is_null()) return;
    if (!items->is_array()) throw InvalidInput(*feed_.each, "must be an array");
    for (std::size_t i = 0; i < items->size(); ++i) emit(make_row(fact, stamp, (*items)[i], i));
  }

 private:
  struct Source {
    std::size_t column = 0;
    FactPointer pointer;
    std::optional<nlohmann::json> constant;
  };

  void add_source(const FedColumn& fed) {
    Source& source = sources_.emplace_back();
    source.column = schema_.column_named(fed.column);
    if (fed.constant) {
      source.constant = nlohmann::json::parse(*fed.constant);
      RowBuilder trial(schema_, {});
      set_from_json(trial, schema_, source.column, *source.constant);
    } else {
      source.pointer = within(fed.column, [&] { return FactPointer(fed.pointer, feed_); });
    }
  }

  StoredRow make_row(const Fact& fact, const Stamp& stamp, const nlohmann::json& item,
                     std::size_t index) const {
    try {
      RowBuilder row(schema_, stamp);
      for (const Source& source : sources_) {
        const FactPart part = source.pointer.part;
        const Column& column = schema_.column(source.column);
        if (source.constant) {
          set_from_json(row, schema_, source.column, *source.constant);
        } else if (part == FactPart::time && column.type == ValueType::timestamp) {
          row.set(source.column, fact.time);
        } else if (part >= FactPart::index) {
          set_from_json(row, schema_, source.column,
                        part == FactPart::index ? nlohmann::json(index) : attribute_of(fact, part));
        } else if (const auto* found =
                       source.pointer.find_in(part == FactPart::item ? item : fact.data)) {
          set_from_json(row, schema_, source.column, *found);
        }
      }
      return row.take_upsert();
    } catch (const InvalidInput& refusal) {
      throw in_terms_of_the_fact(refusal, index);
    }
  }

  // The refusal points at a column, and perhaps at a qualifier in it.
  InvalidInput in_terms_of_the_fact(const InvalidInput& refusal, std::size_t index) const {
    const std::size_t end = std::min(refusal.pointer.find('/', 1), refusal.pointer.size());
    const std::string column = refusal.pointer.substr(1, end - 1);
    std::string pointer = std::ranges::find(feed_.columns, column, &FedColumn::column)->pointer;
    if (const std::string_view item = name_of(FactPart::item); pointer.starts_with(item)) {
      pointer.replace(0, item.size(), *feed_.each + pointer_step(index));
    }
    return {pointer + refusal.pointer.substr(end),
            fmt::format("{} (column {} of table {})", refusal.what(), column,
                        schema_.definition().name)};
  }

  const Schema& schema_;
  const Feed& feed_;
  std::optional<FactPointer> each_;
  std::vector<Source> sources_;
};

FeedMapping::FeedMapping(const Schema& schema) : schema_(schema) {
  within("feeds", [&] {
    for (const Feed& feed : schema.definition().feeds) {
      within(rules_.size(), [&] { rules_.emplace_back(schema, feed); });
    }
  });
}

FeedMapping::FeedMapping(FeedMapping&&) noexcept = default;
FeedMapping::~FeedMapping() = default;

bool FeedMapping::takes(FactSource source, std::string_view type) const {
  return std::ranges::any_of(rules_,
                             [&](const Rule& rule) { return rule.feed().takes(source, type); });
}

void FeedMapping::add_rows(const Fact& fact, Time now, std::vector<StoredRow>& rows,
                           std::size_t& bytes) const {
  const FactSource source = fact.event != nullptr ? FactSource::event : FactSource::record;
  const Stamp stamp = within("time", [&] { return stamp_for(schema_, write_time_of(fact), now); });
  const std::size_t rows_before = rows.size();
  std::size_t bytes_after = bytes;
  const auto emit = [&](StoredRow row) {
    bytes_after += size_in_bytes(row);
    if (bytes_after > limits::fed_bytes_per_batch) {
      throw InvalidInput(
          "", fmt::format("takes the batch past {} bytes of rows", limits::fed_bytes_per_batch));
    }
    rows.push_back(std::move(row));
  };
  try {
    for (const Rule& rule : rules_) {
      if (rule.feed().takes(source, fact.type)) rule.make_rows(fact, stamp, emit);
    }
  } catch (const InvalidInput&) {
    rows.resize(rows_before);
    throw;
  }
  bytes = bytes_after;
}

}  // namespace ordercast::tables
