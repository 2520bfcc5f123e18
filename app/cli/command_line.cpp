#include "app/cli/command_line.hpp"

#include <algorithm>
#include <cstdlib>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "app/cli/config_file.hpp"
#include "app/cli/help.hpp"
#include "app/cli/secret_arguments.hpp"

namespace ordercast {
namespace {

template <class Value>
CLI::Option* add_setting(CLI::App& app, const std::string& usage, Value& value,
                         const std::string& description) {
  const std::string name = usage.substr(0, usage.find(' '));
  return app.add_option("--" + name, value, description)
      ->option_text(usage.substr(name.size() + 1));
}

// Only for the command that is chosen. CLI11 reads the variables of all commands, so one that
// shares its settings with this one would put a variable over a flag.
void take_variables(CLI::App& command) {
  for (CLI::Option* option : command.get_options()) {
    if (option->get_positional() || option == command.get_help_ptr()) continue;
    option->envname(variable_for(option->get_lnames().at(0)));
  }
}

std::string with_default(const std::string& description, const std::string& value) {
  return value.empty() ? description : fmt::format("{} (default {})", description, value);
}

// CLI11 would repeat the value after a misspelt flag, which may be a secret.
std::string complaint_about(const CLI::App& root, const CLI::ParseError& error) {
  const CLI::App& command = chosen_command(root);
  const std::vector<std::string> extras = root.remaining(/*recurse=*/true);
  const auto flag =
      std::ranges::find_if(extras, [](const std::string& word) { return word.starts_with("--"); });
  std::string complaint = error.what();
  if (flag != extras.end()) {
    complaint = "there is no flag " + flag->substr(0, flag->find('='));
  } else if (const auto choices = listed_commands(command); !choices.empty()) {
    complaint = "name one of these commands";
    for (const CLI::App* choice : choices) {
      complaint += (choice == choices.front() ? ": " : ", ") + choice->get_name();
    }
  } else if (!extras.empty()) {
    complaint = "there are too many arguments";
  } else if (dynamic_cast<const CLI::ConversionError*>(&error) != nullptr) {
    complaint += "; give a number, or true or false for a switch";
  }
  return fmt::format("{}; see `{} --help`", complaint, full_name_of(command));
}

ExitCode complain(std::string_view complaint, ExitCode code) {
  fmt::print(stderr, "ordercast: {}\n", complaint);
  return code;
}

void define_root(CLI::App& root) {
  root.fallthrough();
  root.formatter(std::make_shared<HelpFormatter>());
  root.set_help_flag("-h,--help", "Print this help");
  root.set_version_flag("--version", "ordercast " ORDERCAST_VERSION, "Print the version");
  const char* config = secure_getenv("ORDERCAST_CONFIG");
  root.set_config("--config", config != nullptr ? config : "", "A TOML file with flags as its keys",
                  config != nullptr && *config != '\0')
      ->option_text("FILE");
  root.config_formatter(std::make_shared<ConfigFile>(root));
  root.footer(examples_text({"demo", "serve", "serve --help"}));
  // The install runs this, so it is not listed.
  root.add_subcommand("man-page", "Print the man page")->group("")->callback([&root] {
    fmt::print("{}", man_page(root));
  });
}

}  // namespace

Subcommand Subcommand::add_subcommand(const std::string& name, const std::string& description,
                                      const std::vector<std::string>& examples) {
  app_->require_subcommand(1);
  CLI::App* command = app_->add_subcommand(name, description)->require_subcommand(0, 0);
  command->preparse_callback([command](std::size_t) { take_variables(*command); });
  return Subcommand(*command->group("Commands")->footer(examples_text(examples)));
}

Subcommand& Subcommand::option(const std::string& usage, std::string& value,
                               const std::string& description) {
  add_setting(*app_, usage, value, with_default(description, value));
  return *this;
}

Subcommand& Subcommand::option(const std::string& usage, double& value,
                               const std::string& description) {
  add_setting(*app_, usage, value,
              with_default(description, value == 0 ? "" : fmt::to_string(value)));
  return *this;
}

Subcommand& Subcommand::option(const std::string& usage, std::vector<std::string>& values,
                               const std::string& description) {
  add_setting(*app_, usage, values, with_default(description, CLI::detail::join(values)))
      ->delimiter(',');
  return *this;
}

Subcommand& Subcommand::flag(const std::string& name, bool& value, const std::string& description) {
  app_->add_flag("--" + name, value, description);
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

void Subcommand::run(std::function<ExitCode()> action) {
  app_->callback([action = std::move(action)] {
    const ExitCode code = action();
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      throw std::runtime_error("cannot write the whole output; is the disk full?");
    }
    if (code != ExitCode::done) throw CLI::RuntimeError(static_cast<int>(code));
  });
}

ExitCode run_command_line(int argc, char** argv, const std::function<void(Subcommand)>& define) {
  // CLI11 takes them last first.
  std::vector<std::string> arguments(argv + 1, argv + argc);
  std::ranges::reverse(arguments);
  if (arguments.empty()) arguments = {"--help"};
  hide_secret_arguments({argv, std::size_t(argc)});
  CLI::App root("The order core behind a storefront", "ordercast");
  define_root(root);
  define(Subcommand(root));
  try {
    root.parse(arguments);
    return ExitCode::done;
  } catch (const CLI::RuntimeError& ending) {
    return static_cast<ExitCode>(ending.get_exit_code());
  } catch (const CLI::Success& help_or_version) {
    return static_cast<ExitCode>(root.exit(help_or_version));
  } catch (const CLI::FileError&) {
    return complain(
        "cannot read the file that --config or ORDERCAST_CONFIG names; check its path "
        "and who may read it",
        ExitCode::refused);
  } catch (const CLI::ParseError& error) {
    return complain(complaint_about(root, error), ExitCode::refused);
  } catch (const OutOfReach& error) {
    return complain(error.what(), ExitCode::out_of_reach);
  } catch (const std::exception& error) {
    return complain(error.what(), ExitCode::refused);
  }
}

}  // namespace ordercast
