#include "app/cli/command_line.hpp"

#include <algorithm>
#include <cstdlib>
#include <iostream>

#include <CLI/CLI.hpp>

#include "app/cli/secret_arguments.hpp"

namespace ordercast {
namespace {

constexpr int exit_on_error = 2;

std::string variable_for(std::string name) {
  std::ranges::transform(name, name.begin(),
                         [](char letter) { return letter == '-' ? '_' : std::toupper(letter); });
  return "ORDERCAST_" + name;
}

template <class Value>
CLI::Option* add_setting(CLI::App& app, const std::string& name, Value& value,
                         const std::string& description) {
  return app.add_option("--" + name, value, description)->envname(variable_for(name));
}

bool any_command_has(const CLI::App& app, const std::string& option) {
  return app.get_option_no_throw(option) != nullptr ||
         std::ranges::any_of(app.get_subcommands({}),
                             [&](const CLI::App* each) { return any_command_has(*each, option); });
}

// One flat file for all commands: each takes the keys that it has an option for.
class FlatConfig : public CLI::ConfigTOML {
 public:
  explicit FlatConfig(const CLI::App& root) : root_(root) {}

  std::vector<CLI::ConfigItem> from_config(std::istream& input) const override {
    std::vector<std::string> path;
    const CLI::App* command = &root_;
    while (!command->get_subcommands().empty()) {
      command = command->get_subcommands().front();
      path.push_back(command->get_name());
    }
    std::vector<CLI::ConfigItem> items;
    for (CLI::ConfigItem& item : CLI::ConfigTOML::from_config(input)) {
      std::ranges::replace(item.name, '_', '-');
      if (!item.parents.empty() || !any_command_has(root_, "--" + item.name)) {
        throw CLI::ConfigError("the config file has an unknown key: " + item.fullname());
      }
      // CLI11 would let the file win over the variable.
      const bool has_variable = secure_getenv(variable_for(item.name).c_str()) != nullptr;
      if (has_variable || command->get_option_no_throw("--" + item.name) == nullptr) continue;
      item.parents = path;
      items.push_back(std::move(item));
    }
    return items;
  }

 private:
  const CLI::App& root_;
};

// CLI11 would repeat the value after a misspelt flag, which may be a secret.
std::string complaint_about(const CLI::App* root, const CLI::Error& error) {
  if (dynamic_cast<const CLI::ExtrasError*>(&error) == nullptr) {
    return CLI::FailureMessage::simple(root, error);
  }
  std::string flags;
  for (const std::string& extra : root->remaining(/*recurse=*/true)) {
    if (extra.starts_with("--")) flags += ' ' + extra.substr(0, extra.find('='));
  }
  return (flags.empty() ? "There are too many arguments." : "Unknown flag:" + flags) +
         "\nRun with --help for more information.\n";
}

}  // namespace

Subcommand Subcommand::add_subcommand(const std::string& name, const std::string& description) {
  app_->require_subcommand(1);
  return Subcommand(*app_->add_subcommand(name, description)->require_subcommand(0, 0));
}

Subcommand& Subcommand::option(const std::string& name, std::string& value,
                               const std::string& description) {
  add_setting(*app_, name, value, description)->capture_default_str();
  return *this;
}

Subcommand& Subcommand::option(const std::string& name, double& value,
                               const std::string& description) {
  add_setting(*app_, name, value, description)->capture_default_str();
  return *this;
}

Subcommand& Subcommand::option(const std::string& name, std::vector<std::string>& values,
                               const std::string& description) {
  add_setting(*app_, name, values, description)->delimiter(',');
  return *this;
}

Subcommand& Subcommand::flag(const std::string& name, bool& value, const std::string& description) {
  app_->add_flag("--" + name, value, description)->envname(variable_for(name));
  return *this;
}

Subcommand& Subcommand::argument(const std::string& name, std::string& value,
                                 const std::string& description) {
  app_->add_option(name, value, description)->required();
  return *this;
}

Subcommand& Subcommand::optional_argument(const std::string& name, std::string& value,
                                          const std::string& description) {
  app_->add_option(name, value, description);
  return *this;
}

void Subcommand::run(std::function<int()> action) {
  app_->callback([action = std::move(action)] {
    if (const int code = action(); code != 0) throw CLI::RuntimeError(code);
  });
}

int run_command_line(int argc, char** argv, const std::function<void(Subcommand)>& define) {
  // CLI11 takes them last first.
  std::vector<std::string> arguments(argv + 1, argv + argc);
  std::ranges::reverse(arguments);
  hide_secret_arguments({argv, std::size_t(argc)});
  CLI::App root("The order core behind a storefront.", "ordercast");
  root.fallthrough();
  root.failure_message(complaint_about);
  root.set_version_flag("--version", ORDERCAST_VERSION);
  const char* config = secure_getenv("ORDERCAST_CONFIG");
  root.set_config("--config", config != nullptr ? config : "",
                  "A TOML file with flags as its keys (ORDERCAST_CONFIG)", config != nullptr);
  root.config_formatter(std::make_shared<FlatConfig>(root));
  define(Subcommand(root));
  try {
    root.parse(arguments);
    return 0;
  } catch (const CLI::RuntimeError& ending) {
    return ending.get_exit_code();
  } catch (const CLI::ParseError& error) {
    return root.exit(error) == 0 ? 0 : exit_on_error;
  } catch (const std::exception& error) {
    std::cerr << "ordercast: " << error.what() << '\n';
    return exit_on_error;
  }
}

}  // namespace ordercast
