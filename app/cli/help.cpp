#include "app/cli/help.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "app/cli/exit_code.hpp"

namespace ordercast {
namespace {

constexpr std::string_view about_settings =
    "Each flag is also a variable (--api-key is ORDERCAST_API_KEY) and a key in the\n"
    "file that --config names. A flag beats a variable, which beats the file.\n";

std::string roff(std::string_view plain) {
  std::string text(plain);
  boost::replace_all(text, "\\", "\\e");
  boost::replace_all(text, "-", "\\-");
  boost::replace_all(text, "'", "\\(aq");
  return text;
}

std::string roff_for(const CLI::App& command) {
  const HelpFormatter help;
  std::string text = fmt::format(".SS {}\n{}.\n.PP\n{}", roff(full_name_of(command)),
                                 roff(command.get_description()),
                                 roff(help.make_usage(&command, full_name_of(command))));
  for (const CLI::Option* option : command.get_options()) {
    if (option == command.get_help_ptr() && command.get_parent() != nullptr) continue;
    text +=
        fmt::format(".TP\n.B {}\n{}\n", roff(option->get_name() + help.make_option_opts(option)),
                    roff(option->get_description()));
  }
  return text + fmt::format(".PP\n.nf\n{}.fi\n", roff(command.get_footer()));
}

std::string roff_for_commands_of(const CLI::App& parent) {
  std::string text;
  for (const CLI::App* command : listed_commands(parent)) {
    text += listed_commands(*command).empty() ? roff_for(*command) : roff_for_commands_of(*command);
  }
  return text;
}

}  // namespace

std::string full_name_of(const CLI::App& command) {
  const CLI::App* parent = command.get_parent();
  return (parent == nullptr ? "" : full_name_of(*parent) + ' ') + command.get_name();
}

std::vector<const CLI::App*> listed_commands(const CLI::App& parent) {
  return parent.get_subcommands([](const CLI::App* each) { return !each->get_group().empty(); });
}

std::string examples_text(const std::vector<std::string>& examples) {
  return fmt::format("Examples:\n  ordercast {}\n", fmt::join(examples, "\n  ordercast "));
}

HelpFormatter::HelpFormatter() {
  column_width(34);
  label("SUBCOMMAND", "COMMAND");
  label("Positionals", "Arguments");
}

std::string HelpFormatter::make_option_opts(const CLI::Option* option) const {
  return option->get_option_text().empty() ? "" : ' ' + option->get_option_text();
}

std::string HelpFormatter::make_footer(const CLI::App* command) const {
  if (command->get_parent() != nullptr) {
    return command->get_footer() +
           "\nFor --config, variables and exit codes, see `ordercast --help`.\n";
  }
  return fmt::format("{}\n{}\nExit codes:\n{}", command->get_footer(), about_settings,
                     exit_code_meanings);
}

std::string man_page(const CLI::App& root) {
  return fmt::format(".TH ORDERCAST 1 \"\" \"ordercast " ORDERCAST_VERSION
                     "\"\n"
                     ".SH NAME\nordercast \\- {}\n"
                     ".SH SYNOPSIS\n{}"
                     ".SH COMMANDS\n{}"
                     ".SH ENVIRONMENT\n{}"
                     ".SH EXIT STATUS\n.nf\n{}.fi\n"
                     ".SH SEE ALSO\nThe manual, which is installed in share/doc/ordercast.\n",
                     root.get_description(), roff_for(root), roff_for_commands_of(root),
                     roff(about_settings), roff(exit_code_meanings));
}

}  // namespace ordercast
