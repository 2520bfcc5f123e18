#pragma once

#include <functional>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace ordercast {

// One command of the command line. This keeps CLI11, which is slow to compile, in one file.
// Every option can also be an ORDERCAST_* variable or a key in --config FILE, in that order of
// precedence. What its variable holds at the start is its default.
class Subcommand {
 public:
  explicit Subcommand(CLI::App& app) : app_(&app) {}

  Subcommand add_subcommand(const std::string& name, const std::string& description);

  Subcommand& option(const std::string& name, std::string& value, const std::string& description);
  Subcommand& option(const std::string& name, double& value, const std::string& description);
  // Separated by commas, or given more than once.
  Subcommand& option(const std::string& name, std::vector<std::string>& values,
                     const std::string& description);
  Subcommand& flag(const std::string& name, bool& value, const std::string& description);
  Subcommand& argument(const std::string& name, std::string& value, const std::string& description);
  Subcommand& optional_argument(const std::string& name, std::string& value,
                                const std::string& description);

  // `action` returns the exit code. What it throws is printed as one line, with exit code 2.
  void run(std::function<int()> action);

 private:
  CLI::App* app_;
};

// Builds the command line with `define`, and runs the command that the arguments name.
int run_command_line(int argc, char** argv, const std::function<void(Subcommand)>& define);

}  // namespace ordercast
