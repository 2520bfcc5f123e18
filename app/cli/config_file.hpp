#pragma once

#include <CLI/CLI.hpp>

namespace ordercast {

// The variable that stands for a flag: ORDERCAST_DATA_DIR for data-dir.
std::string variable_for(std::string name);

// The innermost command that the arguments have named.
const CLI::App& chosen_command(const CLI::App& root);

// One flat TOML file for all commands: each takes the keys that it has an option for.
// CLI11's own reader is not used, as it cuts a quoted password at a #.
class ConfigFile : public CLI::ConfigTOML {
 public:
  explicit ConfigFile(const CLI::App& root) : root_(root) {}

  std::vector<CLI::ConfigItem> from_config(std::istream& input) const override;

 private:
  const CLI::App& root_;
};

}  // namespace ordercast
