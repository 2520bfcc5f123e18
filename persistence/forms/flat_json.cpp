#include "persistence/forms/flat_json.hpp"

#include <algorithm>

#include <boost/container/static_vector.hpp>
#include <rapidjson/reader.h>

#include "domain/values/invalid_value.hpp"
#include "domain/values/text.hpp"
#include "persistence/forms/json_tree.hpp"

namespace ordercast {
namespace {

bool is_storable(std::string_view text) {
  if (std::ranges::all_of(text, [](signed char byte) { return byte > 0; })) return true;
  try {
    require_prose(text, text.size());
    return true;
  } catch (const InvalidValue&) {
    return false;
  }
}

// NOLINTBEGIN(readability-identifier-naming, *-shadowing-base-method): RapidJSON names these.
class NodeCollector : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, NodeCollector> {
 public:
  using Kind = JsonNode::Kind;

  explicit NodeCollector(std::vector<JsonNode>& nodes) : nodes_(nodes) {}

  bool Null() { return add(Kind::null, {}); }
  bool Bool(bool value) { return add(Kind::boolean, value ? "true" : "false"); }
  bool RawNumber(const char* text, unsigned size, bool) { return add(Kind::number, {text, size}); }
  bool String(const char* text, unsigned size, bool) {
    return is_storable({text, size}) && add(Kind::string, {text, size});
  }
  bool Key(const char* text, unsigned size, bool) { return is_storable(name_ = {text, size}); }
  bool StartObject() { return open(Kind::object); }
  bool StartArray() { return open(Kind::array); }
  bool EndObject(unsigned children) { return close(children); }
  bool EndArray(unsigned children) { return close(children); }

 private:
  bool add(Kind kind, std::string_view text) {
    nodes_.push_back({kind, text, std::exchange(name_, {})});
    return true;
  }
  bool open(Kind kind) {
    if (open_.size() == open_.capacity()) return false;
    open_.push_back(nodes_.size());
    return add(kind, {});
  }
  bool close(unsigned children) {
    nodes_[open_.back()].extent = nodes_.size() - open_.back();
    nodes_[open_.back()].children = children;
    open_.pop_back();
    return true;
  }

  std::vector<JsonNode>& nodes_;
  std::string_view name_;
  boost::container::static_vector<std::size_t, limits::json_depth> open_;
};
// NOLINTEND(readability-identifier-naming, *-shadowing-base-method)

const JsonNode* child_of(const JsonNode& parent, const std::string& step) {
  const bool is_array = parent.kind == JsonNode::Kind::array;
  const JsonNode* found = nullptr;
  std::size_t index = 0;
  // Of members with one name the last counts, as in a tree.
  for (const JsonNode& child : parent) {
    if (is_array ? std::to_string(index++) == step : child.name == step) found = &child;
  }
  return found;
}

}  // namespace

const JsonNode* JsonNode::find(const std::vector<std::string>& steps) const {
  const JsonNode* found = this;
  for (const std::string& step : steps) {
    if (found != nullptr) found = child_of(*found, step);
  }
  return found;
}

nlohmann::json JsonNode::tree() const {
  if (kind == Kind::null) return nullptr;
  if (kind == Kind::string) return text;
  if (kind == Kind::boolean || kind == Kind::number) {
    // A number beyond a double is the one thing that the reader lets pass.
    nlohmann::json scalar = try_parse_json(text);
    if (scalar.is_discarded()) throw InvalidValue("must not hold a number too large to read");
    return scalar;
  }
  nlohmann::json whole = kind == Kind::array ? nlohmann::json::array() : nlohmann::json::object();
  for (const JsonNode& child : *this) {
    (kind == Kind::array ? whole.emplace_back() : whole[child.name]) = child.tree();
  }
  return whole;
}

const JsonNode* FlatJson::try_read(std::string_view json) {
  constexpr std::size_t usual_bytes_per_node = 16;
  text_ = json;
  nodes_.clear();
  nodes_.reserve(json.size() / usual_bytes_per_node);
  NodeCollector collector(nodes_);
  rapidjson::InsituStringStream stream(text_.data());
  constexpr unsigned flags = rapidjson::kParseInsituFlag | rapidjson::kParseNumbersAsStringsFlag;
  const bool is_sound = !rapidjson::Reader().Parse<flags>(stream, collector).IsError();
  return is_sound && stream.Tell() == json.size() ? nodes_.data() : nullptr;
}

const JsonNode& FlatJson::read(std::string_view json) {
  if (const JsonNode* root = try_read(json)) return *root;
  throw InvalidValue("must be JSON without a NUL character, and not nested too deeply");
}

}  // namespace ordercast
