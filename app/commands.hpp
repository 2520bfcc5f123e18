#pragma once

#include "app/cli/command_line.hpp"

namespace ordercast {

void add_serve_command(Subcommand root);
void add_demo_command(Subcommand root);

// These open the database.
void add_keys_commands(Subcommand root);
void add_audit_command(Subcommand root);
void add_backup_commands(Subcommand root);
void add_move_command(Subcommand tables);

// These call a running service.
void add_stock_commands(Subcommand root);
void add_actors_command(Subcommand root);
void add_events_command(Subcommand root);
void add_listen_command(Subcommand root);
void add_replay_commands(Subcommand tables);

// These need neither.
void add_schemas_commands(Subcommand root);
void add_plan_command(Subcommand tables);

}  // namespace ordercast
