#pragma once

#include <memory>

#include "tests/support/service/api_client.hpp"
#include "tests/support/service/process.hpp"

namespace ordercast::test {

inline const std::string admin_key = "an-admin-key-for-tests";

// The real binary, serving on a free loopback port, and an admin's client for it.
class RunningService : public ApiClient {
 public:
  // `arguments` follow `serve`, and must say where the database is.
  explicit RunningService(Arguments arguments);

  Process& process() { return *process_; }
  // Returns the exit code.
  int end(int signal);
  // On the same port.
  void start_again();
  // Both, and waits until it is the writer.
  void restart(int signal);
  void await_writer() const;

 private:
  void launch(const std::string& listen);

  Arguments arguments_;
  std::unique_ptr<Process> process_;
};

}  // namespace ordercast::test
