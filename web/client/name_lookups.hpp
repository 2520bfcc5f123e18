#pragma once

#include <functional>
#include <map>
#include <string>
#include <thread>
#include <vector>

#include "web/net/event_loop.hpp"

namespace ordercast {

// Finds the addresses of hosts. Asio would look all names up in turn on one thread, so an endpoint
// whose name server hangs would hold up the others; here each name has a thread while it is asked
// about. For the loop's thread only, and the loop must be stopped before this is destroyed.
class NameLookups {
 public:
  struct Found {
    std::vector<std::string> addresses;
    // Why there are none.
    std::string error;
  };
  // Blocks.
  using Ask = std::function<Found(const std::string& name)>;
  using Done = std::function<void(const Found&)>;

  static Found ask_the_system(const std::string& name);

  explicit NameLookups(EventLoop& loop, Ask ask = ask_the_system)
      : loop_(loop), ask_(std::move(ask)) {}

  // Joins the lookup of that name, if one is under way. `done` is called later, on the loop.
  void look_up(const std::string& name, Done done);

 private:
  struct Lookup {
    std::jthread thread;
    std::vector<Done> waiting;
  };

  void finish(const std::string& name, const Found& found);

  EventLoop& loop_;
  Ask ask_;
  std::map<std::string, Lookup> under_way_;
};

}  // namespace ordercast
