#include "app/service/template_files.hpp"

#include <fstream>
#include <sstream>

#include <boost/algorithm/string/case_conv.hpp>

#include "app/service/read_setting.hpp"
#include "persistence/forms/descriptions.hpp"

namespace ordercast {

MessageTemplates read_templates(const std::filesystem::path& folder) {
  MessageTemplates templates;
  if (folder.empty()) return templates;
  if (!is_directory(folder)) throw std::runtime_error("--notification-templates must be a folder");
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const std::filesystem::path& file = entry.path();
    const std::filesystem::path name = boost::to_lower_copy(file.filename().string());
    if (name.extension() != ".txt") continue;
    std::ostringstream source;
    source << std::ifstream(file).rdbuf();
    read_setting(file, [&] {
      // A misspelt name would otherwise send customers the built-in text.
      Topic topic{};
      if (!boost::describe::enum_from_string(name.stem().c_str(), topic)) {
        throw InvalidValue("must be named confirmed.txt, shipped.txt or refunded.txt");
      }
      templates.replace(topic, source.str());
    });
  }
  return templates;
}

}  // namespace ordercast
