#pragma once

#include <chrono>
#include <string>
#include <vector>

namespace ordercast::tables {

struct CassandraSettings {
  // HOST or HOST:PORT. Without any there is no Cassandra store.
  std::vector<std::string> nodes;
  // For the tables that are created from now on.
  std::string keyspace = "ordercast";
  // May be empty if the cluster has one only.
  std::string datacenter;
  // Of a keyspace that has to be created. Zero is three, or the nodes of a smaller data centre.
  int replication_factor = 0;
  std::string user;
  std::string password;
  bool tls = false;
  std::string ca_file;
  std::string certificate_file;
  std::string key_file;
  std::chrono::milliseconds timeout = std::chrono::seconds(10);
};

}  // namespace ordercast::tables
