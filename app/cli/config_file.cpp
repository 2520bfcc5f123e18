#include "app/cli/config_file.hpp"

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>
#include <toml++/toml.h>

namespace ordercast {
namespace {

bool any_command_has(const CLI::App& app, const std::string& option) {
  return app.get_option_no_throw(option) != nullptr ||
         std::ranges::any_of(app.get_subcommands({}),
                             [&](const CLI::App* each) { return any_command_has(*each, option); });
}

std::runtime_error fault_at(const toml::source_region& place, std::string_view fault) {
  return std::runtime_error(fmt::format("line {} of the config file {}", place.begin.line, fault));
}

toml::table parse_toml(std::istream& input) {
  try {
    // The parser seeks in a stream, which a pipe does not allow.
    return toml::parse(std::string(std::istreambuf_iterator(input), {}));
  } catch (const toml::parse_error& error) {
    // The parser's own words may quote a secret.
    throw fault_at(error.source(),
                   R"(is not TOML; write each key once, as key = "value", in UTF-8)");
  }
}

std::string word_in(const toml::node& value) {
  if (const auto* text = value.as_string()) return text->get();
  if (const auto* truth = value.as_boolean()) return fmt::to_string(truth->get());
  if (const auto* whole = value.as_integer()) return fmt::to_string(whole->get());
  if (const auto* number = value.as_floating_point()) return fmt::to_string(number->get());
  throw fault_at(value.source(), "needs text in quotes, a number, true or false");
}

std::vector<std::string> words_in(const toml::node& value) {
  if (!value.is_array()) return {word_in(value)};
  std::vector<std::string> words;
  for (const toml::node& each : *value.as_array()) words.push_back(word_in(each));
  return words;
}

std::vector<std::string> path_to(const CLI::App& command) {
  if (command.get_parent() == nullptr) return {};
  std::vector<std::string> path = path_to(*command.get_parent());
  path.push_back(command.get_name());
  return path;
}

}  // namespace

std::string variable_for(std::string name) {
  std::ranges::transform(name, name.begin(),
                         [](char letter) { return letter == '-' ? '_' : std::toupper(letter); });
  return "ORDERCAST_" + name;
}

const CLI::App& chosen_command(const CLI::App& root) {
  const CLI::App* command = &root;
  while (!command->get_subcommands().empty()) command = command->get_subcommands().front();
  return *command;
}

std::vector<CLI::ConfigItem> ConfigFile::from_config(std::istream& input) const {
  const CLI::App& command = chosen_command(root_);
  std::vector<CLI::ConfigItem> items;
  for (const auto& [key, value] : parse_toml(input)) {
    std::string name(key.str());
    std::ranges::replace(name, '_', '-');
    if (value.is_table() || !any_command_has(root_, "--" + name)) {
      throw fault_at(
          key.source(),
          fmt::format("has the unknown key {}; use a flag's name, without sections", key.str()));
    }
    // CLI11 would let the file win over the variable. An empty one counts as not set.
    const char* variable = secure_getenv(variable_for(name).c_str());
    if (variable != nullptr && *variable != '\0') continue;
    std::vector<std::string> words = words_in(value);
    if (words.empty() || command.get_option_no_throw("--" + name) == nullptr) continue;
    items.push_back({path_to(command), std::move(name), std::move(words)});
  }
  return items;
}

}  // namespace ordercast
