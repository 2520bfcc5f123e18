#pragma once

#include "app/cli/command_line.hpp"

namespace ordercast {

void add_schemas_command(Subcommand root);

}  // namespace ordercast
