#pragma once

#include <string>
#include <string_view>

#include "domain/aggregates.hpp"

// States and events as JSON text. Decoding throws if the text is damaged.
namespace ordercast {

std::string encode_state(const State& state);
State decode_state(Kind kind, std::string_view text);

std::string encode_event(const Event& event);
// One that was stored in an earlier major version is converted.
Event decode_event(std::string_view type, int schema_version, std::string_view payload);

}  // namespace ordercast
