#pragma once

#include <optional>
#include <string>
#include <vector>

#include <sys/types.h>

#include "persistence/system/temporary_folder.hpp"

namespace ordercast::test {

using Arguments = std::vector<std::string>;

// A child process, which ends with this object. Both its outputs go to one file.
class Process {
 public:
  // `variables` are NAME=VALUE, added to the environment.
  explicit Process(Arguments command, const Arguments& variables = {});
  ~Process();

  pid_t id() const { return id_; }
  std::string output() const;
  // Waits for the pattern to appear and returns its first group. Throws if the process ends first.
  std::string await_output(const std::string& pattern);

  void signal(int number) const;
  // The exit code, or 128 plus the signal.
  int wait();

 private:
  bool has_ended(int options);

  TemporaryFolder folder_;
  pid_t id_;
  std::optional<int> exit_code_;
};

// The built binary with these arguments.
Arguments ordercast_command(Arguments arguments);

struct Finished {
  int exit_code;
  std::string output;
};

Finished run_to_end(Arguments command, const Arguments& variables = {});

}  // namespace ordercast::test
