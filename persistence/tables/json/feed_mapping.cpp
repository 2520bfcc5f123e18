#include "persistence/tables/json/feed_mapping.hpp"

#include <boost/container/small_vector.hpp>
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
  std::vector<std::string> steps;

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
      nlohmann::json::json_pointer rest(text.substr(end));
      for (; !rest.empty(); rest.pop_back()) steps.insert(steps.begin(), rest.back());
    } catch (const nlohmann::json::parse_error&) {
      throw InvalidValue("must be a JSON pointer, in which ~ is followed by 0 or 1");
    }
  }
};

// `digits` keeps the text of what the fact does not have as text.
JsonNode attribute_of(const Fact& fact, FactPart part, std::size_t index, std::string& digits) {
  const auto text = [](std::string_view content) {
    return JsonNode{JsonNode::Kind::string, content};
  };
  const auto number = [&](auto value) {
    return JsonNode{JsonNode::Kind::number, digits = std::to_string(value)};
  };
  switch (part) {
    case FactPart::index:
      return number(index);
    case FactPart::id:
      return text(fact.id);
    case FactPart::type:
      return text(fact.type);
    case FactPart::time:
      return text(digits = format_time(fact.time));
    case FactPart::subject:
      return text(fact.event->aggregate_id);
    case FactPart::partitionkey:
      return text(fact.event->ordering_key);
    case FactPart::sequence:
      return number(fact.event->position);
    case FactPart::aggregateversion:
      return number(fact.event->aggregate_version);
    case FactPart::correlationid:
      return text(fact.event->correlation_id);
    default:
      return text(fact.event->causation_id);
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
    // What does not depend on the item is looked up once.
    Found found;
    for (const Source& source : sources_) {
      const bool is_in_data = source.pointer.part == FactPart::data;
      found.push_back(source.constant != nullptr ? source.constant
                      : is_in_data               ? fact.data.find(source.pointer.steps)
                                                 : nullptr);
    }
    if (!each_) {
      emit(make_row(fact, stamp, found, fact.data, 0));
      return;
    }
    const JsonNode* items = fact.data.find(each_->steps);
    if (items == nullptr || items->kind == JsonNode::Kind::null) return;
    if (items->kind != JsonNode::Kind::array) throw InvalidInput(*feed_.each, "must be an array");
    std::size_t index = 0;
    for (const JsonNode& item : *items) emit(make_row(fact, stamp, found, item, index++));
  }

 private:
  struct Source {
    std::size_t column = 0;
    FactPointer pointer;
    const JsonNode* constant = nullptr;
  };
  // For each source.
  using Found = boost::container::small_vector<const JsonNode*, 16>;

  void add_source(const FedColumn& fed) {
    Source& source = sources_.emplace_back();
    source.column = schema_.column_named(fed.column);
    if (fed.constant) {
      source.constant = &constants_.emplace_back(std::make_unique<FlatJson>())->read(*fed.constant);
      RowBuilder trial(schema_, {});
      set_from_json(trial, schema_, source.column, *source.constant);
    } else {
      source.pointer = within(fed.column, [&] { return FactPointer(fed.pointer, feed_); });
    }
  }

  StoredRow make_row(const Fact& fact, const Stamp& stamp, const Found& found, const JsonNode& item,
                     std::size_t index) const {
    try {
      RowBuilder row(schema_, stamp);
      std::string digits;
      for (std::size_t i = 0; i < sources_.size(); ++i) {
        const std::size_t column = sources_[i].column;
        const FactPointer& pointer = sources_[i].pointer;
        if (pointer.part == FactPart::time && schema_.column(column).type == ValueType::timestamp) {
          row.set(column, fact.time);
        } else if (pointer.part >= FactPart::index) {
          set_from_json(row, schema_, column, attribute_of(fact, pointer.part, index, digits));
        } else if (const JsonNode* value =
                       pointer.part == FactPart::item ? item.find(pointer.steps) : found[i]) {
          set_from_json(row, schema_, column, *value);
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
  std::vector<std::unique_ptr<FlatJson>> constants_;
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
