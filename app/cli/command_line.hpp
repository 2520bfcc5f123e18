#pragma once

#include <functional>
#include <string>
#include <vector>

#include "app/cli/exit_code.hpp"

namespace CLI {
class App;
}

namespace ordercast {

// One command of the command line. This keeps CLI11, which is slow to compile, in one folder.
// Every option can also be an ORDERCAST_* variable or a key in --config FILE, in that order of
// precedence. What its value holds at the start is its default.
class Subcommand {
 public:
  explicit Subcommand(CLI::App& app) : app_(&app) {}

  // Each example is what follows `ordercast` on a line of the help.
  Subcommand add_subcommand(const std::string& name, const std::string& description,
                            const std::vector<std::string>& examples);

  // `usage` is the name and a word for the value, as in "listen HOST:PORT".
  Subcommand& option(const std::string& usage, std::string& value, const std::string& description);
  Subcommand& option(const std::string& usage, double& value, const std::string& description);
  // Separated by commas, or given more than once.
  Subcommand& option(const std::string& usage, std::vector<std::string>& values,
                     const std::string& description);
  Subcommand& flag(const std::string& name, bool& value, const std::string& description);
  Subcommand& json_flag(bool& value) { return flag("json", value, "Print JSON, for scripts"); }
  Subcommand& argument(const std::string& name, std::string& value, const std::string& description);
  Subcommand& optional_argument(const std::string& name, std::string& value,
                                const std::string& description);

  // What `action` throws is printed as one line.
  void run(std::function<ExitCode()> action);

 private:
  CLI::App* app_;
};

// Builds the command line with `define`, and runs the command that the arguments name.
ExitCode run_command_line(int argc, char** argv, const std::function<void(Subcommand)>& define);

}  // namespace ordercast
