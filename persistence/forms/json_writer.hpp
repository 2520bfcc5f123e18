#pragma once

#include <cmath>
#include <string>
#include <string_view>

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include "persistence/forms/json_form.hpp"

namespace ordercast {

// Text that is JSON already.
struct RawJson {
  explicit RawJson(std::string_view json) : text(json) {}

  std::string_view text;
};

// Writes values in the form that json_reader.hpp reads. It streams, because an order writes five
// documents and building a tree for each was the largest cost outside the database.
class JsonWriter {
 public:
  // `write_members` calls field() for each member.
  template <class Function>
  JsonWriter& object(Function write_members) {
    writer_.StartObject();
    write_members();
    writer_.EndObject();
    return *this;
  }

  // A value or an object has to follow.
  JsonWriter& name(std::string_view name) {
    string(name);
    return *this;
  }

  // An absent optional is written as null.
  template <class Value>
  JsonWriter& field(std::string_view name, const Value& member) {
    string(name);
    return value(member);
  }

  // Each field of a described struct.
  template <class Value>
  JsonWriter& fields_of(const Value& owner) {
    boost::mp11::mp_for_each<MembersOf<Value>>([&](auto member) {
      const auto& each = owner.*member.pointer;
      if constexpr (Optional<std::remove_cvref_t<decltype(each)>>) {
        if (!each) return;
      }
      writer_.copy(member.name, rapidjson::kStringType);
      value(each);
    });
    return *this;
  }

  // An array field of objects, whose members `write_members` writes for each item.
  template <class Items, class Function>
  JsonWriter& objects(std::string_view name, const Items& items, Function write_members) {
    string(name);
    writer_.StartArray();
    for (const auto& item : items) object([&] { write_members(item); });
    writer_.EndArray();
    return *this;
  }

  template <class Value>
  JsonWriter& value(const Value& value) {
    if constexpr (Optional<Value>) {
      value ? void(this->value(*value)) : void(writer_.Null());
    } else if constexpr (List<Value>) {
      writer_.StartArray();
      for (const auto& item : value) this->value(item);
      writer_.EndArray();
    } else if constexpr (std::same_as<Value, RawJson>) {
      writer_.copy(value.text, rapidjson::kObjectType);
    } else if constexpr (std::same_as<Value, Document>) {
      this->value(RawJson(value.text()));
    } else if constexpr (std::same_as<Value, Time>) {
      writer_.copy(format_time(value), rapidjson::kStringType);
    } else if constexpr (requires { value.text(); }) {
      string(value.text());
    } else if constexpr (requires { Value::most; }) {
      writer_.Int64(value.count());
    } else if constexpr (std::is_enum_v<Value>) {
      string(enum_name(value));
    } else if constexpr (std::same_as<Value, bool>) {
      writer_.Bool(value);
    } else if constexpr (std::integral<Value>) {
      writer_.Int64(value);
    } else if constexpr (std::floating_point<Value>) {
      std::isfinite(value) ? writer_.Double(value) : writer_.Null();
    } else if constexpr (boost::describe::has_describe_members<Value>::value) {
      object([&] { fields_of(value); });
    } else {
      string(value);
    }
    return *this;
  }

  std::string text() const { return {buffer_.GetString(), buffer_.GetSize()}; }

 private:
  // RapidJSON copies byte by byte, even what needs no escaping.
  struct Writer : rapidjson::Writer<rapidjson::StringBuffer> {
    using rapidjson::Writer<rapidjson::StringBuffer>::Writer;

    void copy(std::string_view text, rapidjson::Type type) {
      Prefix(type);
      if (type == rapidjson::kStringType) os_->Put('"');
      text.copy(os_->Push(text.size()), text.size());
      if (type == rapidjson::kStringType) os_->Put('"');
    }
  };

  void string(std::string_view text) {
    // With no early exit, the compiler checks sixteen bytes at a time.
    unsigned char needs_escapes = 0;
    for (const unsigned char byte : text) {
      needs_escapes |= int(byte < ' ') | int(byte == '"') | int(byte == '\\');
    }
    if (needs_escapes == 0) return writer_.copy(text, rapidjson::kStringType);
    writer_.String(text.data(), text.size());
  }

  static constexpr std::size_t usual_bytes = 1024;
  rapidjson::CrtAllocator allocator_;
  rapidjson::StringBuffer buffer_{&allocator_, usual_bytes};
  Writer writer_{buffer_, &allocator_};
};

template <class Value>
std::string json_text(const Value& value) {
  return JsonWriter().value(value).text();
}

// `write_members` is given the writer.
template <class Function>
std::string json_object(Function write_members) {
  JsonWriter json;
  return json.object([&] { write_members(json); }).text();
}

// For the places that build a tree.
template <class Value>
Json to_form(const Value& value) {
  return parse_json(json_text(value));
}

}  // namespace ordercast
