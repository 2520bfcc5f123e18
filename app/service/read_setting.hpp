#pragma once

#include <stdexcept>
#include <string>

#include "domain/values/invalid_value.hpp"

namespace ordercast {

// Runs `read`, and puts the setting's name before an InvalidValue's "must be ...".
template <class Read>
auto read_setting(const std::string& name, const Read& read) {
  try {
    return read();
  } catch (const InvalidValue& error) {
    throw std::runtime_error(name + ' ' + error.what());
  }
}

}  // namespace ordercast
