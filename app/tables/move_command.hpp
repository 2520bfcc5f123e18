#pragma once

#include "app/cli/command_line.hpp"

namespace ordercast {

void add_move_command(Subcommand tables);

}  // namespace ordercast
