#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "actors/runtime/probe.hpp"

namespace ordercast {

// One actor dealing with one message, for as long as this object lives.
struct Turn {
  explicit Turn(Probe& actor) : probe(actor) { current = this; }
  Turn(const Turn&) = delete;
  ~Turn() { current = nullptr; }

  // Null on a thread that is not running an actor.
  static inline thread_local Turn* current = nullptr;

  Probe& probe;
  // The actor may set these for the record of the message; `detail`, JSON, only counts in a trace.
  const char* outcome = "done";
  std::string detail;
};

// Gives this thread's log lines a correlation id for as long as this object lives.
class Correlation {
 public:
  explicit Correlation(std::string_view id) : outer_(std::exchange(current, id)) {}
  Correlation(const Correlation&) = delete;
  ~Correlation() { current = outer_; }

  static inline thread_local std::string_view current;

 private:
  std::string_view outer_;
};

}  // namespace ordercast
