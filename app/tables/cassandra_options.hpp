#pragma once

#include "app/cli/command_line.hpp"
#include "persistence/tables/cassandra/settings.hpp"

namespace ordercast {

// The options that name a Cassandra cluster. The password is not one, as other users of the machine
// can read a process's arguments: it comes from a file, or from ORDERCAST_CASSANDRA_PASSWORD.
class CassandraOptions {
 public:
  void add_options_to(Subcommand& command);

  // Throws, naming the option that is wrong.
  tables::CassandraSettings checked() const;

 private:
  std::string password() const;
  void require_usable_tls() const;

  tables::CassandraSettings given_;
  std::string password_file_;
  double replication_factor_ = 0;
  double timeout_seconds_ = std::chrono::duration<double>(given_.timeout).count();
};

// Throws unless it is a whole number of copies.
int replication_factor_in(const std::string& option, double factor);

}  // namespace ordercast
