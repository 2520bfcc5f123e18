#pragma once

#include "app/cli/command_line.hpp"

namespace ordercast {

void add_serve_command(Subcommand root);
void add_demo_command(Subcommand root);
void add_listen_command(Subcommand root);
void add_events_command(Subcommand root);
void add_actors_command(Subcommand root);
void add_audit_command(Subcommand root);
void add_backup_commands(Subcommand root);
void add_keys_command(Subcommand root);

}  // namespace ordercast
