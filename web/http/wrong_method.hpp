#pragma once

#include "web/http/problem.hpp"

namespace ordercast {

// RFC 9110 has a 405 list the methods that the path does take, in Allow.
struct WrongMethod : Problem {
  explicit WrongMethod(std::string allowed)
      : Problem(405, "method_not_allowed", "This path takes only " + allowed + '.'),
        allowed(std::move(allowed)) {}

  std::string allowed;
};

}  // namespace ordercast
