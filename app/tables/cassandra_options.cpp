#include "app/tables/cassandra_options.hpp"

#include <cmath>
#include <cstdlib>
#include <fstream>

#include <boost/url/authority_view.hpp>
#include <fmt/core.h>

#include "app/service/read_setting.hpp"
#include "domain/tables/schema.hpp"

namespace ordercast {
namespace {

// The refusal does not repeat the text, which may be a URL with a password.
void require_node(const std::string& node) {
  const auto address = boost::urls::parse_authority(node);
  if (address && !address->has_userinfo() && !address->encoded_host().empty() &&
      (!address->has_port() || address->port_number() != 0)) {
    return;
  }
  throw std::runtime_error(
      "--cassandra takes HOST[:PORT],... without a scheme or credentials; for those use "
      "--cassandra-user and ORDERCAST_CASSANDRA_PASSWORD");
}

std::ifstream open_setting(const char* option, const std::string& path) {
  std::ifstream file(path);
  if (file.peek() != EOF) return file;
  throw std::runtime_error(fmt::format("{}: {} is empty or cannot be read", option, path));
}

}  // namespace

int replication_factor_in(const std::string& option, double factor) {
  constexpr double most_replicas = 100;
  if (factor >= 1 && factor <= most_replicas && factor == std::floor(factor)) {
    return static_cast<int>(factor);
  }
  throw std::runtime_error(
      fmt::format("{} needs a whole number from 1 to {}", option, most_replicas));
}

void CassandraOptions::add_options_to(Subcommand& command) {
  command.option("cassandra HOST[:PORT],...", given_.nodes, "Enable the Cassandra store")
      .option("cassandra-keyspace NAME", given_.keyspace, "Where tables are created")
      .option("cassandra-datacenter NAME", given_.datacenter, "The local one, if there are several")
      .option("cassandra-replication-factor COUNT", replication_factor_,
              "Of a new keyspace (default 3, or the nodes if fewer)")
      .option("cassandra-user NAME", given_.user, "Its password is ORDERCAST_CASSANDRA_PASSWORD")
      .option("cassandra-password-file FILE", password_file_, "Or the first line of this file")
      .flag("cassandra-tls", given_.tls, "Encrypt, and verify each node's certificate")
      .option("cassandra-ca-file FILE", given_.ca_file, "PEM certificates to trust; implies TLS")
      .option("cassandra-certificate-file FILE", given_.certificate_file,
              "A PEM client certificate; implies TLS")
      .option("cassandra-key-file FILE", given_.key_file, "Its PEM key")
      .option("cassandra-timeout SECONDS", timeout_seconds_,
              "How long to wait for a node's answer");
}

std::string CassandraOptions::password() const {
  if (password_file_.empty()) {
    const char* variable = secure_getenv("ORDERCAST_CASSANDRA_PASSWORD");
    return variable == nullptr ? "" : variable;
  }
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  std::string line;
  std::getline(open_setting("--cassandra-password-file", password_file_), line);
  if (line.starts_with(byte_order_mark)) line.erase(0, byte_order_mark.size());
  if (line.ends_with('\r')) line.pop_back();
  return line;
}

void CassandraOptions::require_usable_tls() const {
  if (!given_.ca_file.empty()) open_setting("--cassandra-ca-file", given_.ca_file);
  if (given_.certificate_file.empty() != given_.key_file.empty()) {
    throw std::runtime_error("--cassandra-certificate-file and --cassandra-key-file go together");
  }
  if (given_.key_file.empty()) return;
  open_setting("--cassandra-certificate-file", given_.certificate_file);
  open_setting("--cassandra-key-file", given_.key_file);
}

tables::CassandraSettings CassandraOptions::checked() const {
  tables::CassandraSettings settings = given_;
  if (settings.nodes.empty()) return settings;
  std::ranges::for_each(settings.nodes, require_node);
  read_setting("--cassandra-keyspace", [&] { tables::require_identifier(settings.keyspace); });
  if (replication_factor_ != 0) {
    settings.replication_factor =
        replication_factor_in("--cassandra-replication-factor", replication_factor_);
  }
  settings.password = password();
  if (settings.user.empty() != settings.password.empty()) {
    throw std::runtime_error(
        "--cassandra-user goes together with ORDERCAST_CASSANDRA_PASSWORD or "
        "--cassandra-password-file");
  }
  require_usable_tls();
  settings.tls = settings.tls || !settings.ca_file.empty() || !settings.key_file.empty();
  constexpr double longest_timeout = 600;
  if (std::clamp(timeout_seconds_, 1.0, longest_timeout) != timeout_seconds_) {
    throw std::runtime_error(
        fmt::format("--cassandra-timeout needs from 1 to {} seconds", longest_timeout));
  }
  settings.timeout = std::chrono::milliseconds(std::llround(timeout_seconds_ * 1000));
  return settings;
}

}  // namespace ordercast
