#pragma once

#include <filesystem>

#include "domain/notification/templates.hpp"

namespace ordercast {

// The built-in templates, each replaced by the folder's TOPIC.txt if it has one.
MessageTemplates read_templates(const std::filesystem::path& folder);

}  // namespace ordercast
