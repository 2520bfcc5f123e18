#pragma once

#include <map>
#include <string>
#include <vector>

namespace ordercast {

// A field is named by a JSON pointer into an event's data, with * for every item of an array.
struct FieldMove {
  std::string from;
  std::string to;
};

// How the stored data of one event type is turned into what one reader was promised.
struct EventShape {
  int major = 1;
  // Copies, made in this order.
  std::vector<FieldMove> moves;
  // What is then kept.
  std::vector<std::string> fields;
};

// By event type. A type that is missing is sent as it is stored.
using EventShapes = std::map<std::string, EventShape>;

// A type without a pin is read in its oldest major version.
struct MajorPin {
  std::string type;
  int major;
};

}  // namespace ordercast
