#pragma once

#include <stdexcept>
#include <string_view>

namespace ordercast {

enum class ExitCode { done = 0, check_failed = 1, refused = 2, out_of_reach = 3 };

constexpr std::string_view exit_code_meanings =
    "  0  The work is done, or the check passed.\n"
    "  1  A check found a fault, such as a breach or an incompatible schema.\n"
    "  2  A setting or input is wrong, or the work failed.\n"
    "  3  The database, service or cluster is out of reach; a later try may work.\n";

// Ends a command with ExitCode::out_of_reach. Any other exception ends it as refused.
struct OutOfReach : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline ExitCode outcome_of_check(bool has_passed) {
  return has_passed ? ExitCode::done : ExitCode::check_failed;
}

}  // namespace ordercast
