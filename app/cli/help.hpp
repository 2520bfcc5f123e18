#pragma once

#include <CLI/CLI.hpp>

// The help and the man page, which are both made from the commands' definitions.
namespace ordercast {

// Such as `ordercast keys create`.
std::string full_name_of(const CLI::App& command);

std::vector<const CLI::App*> listed_commands(const CLI::App& parent);

// A command's footer.
std::string examples_text(const std::vector<std::string>& examples);

class HelpFormatter : public CLI::Formatter {
 public:
  HelpFormatter();

  std::string make_option_opts(const CLI::Option* option) const override;
  std::string make_footer(const CLI::App* command) const override;
};

// In roff.
std::string man_page(const CLI::App& root);

}  // namespace ordercast
