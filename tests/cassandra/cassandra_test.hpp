#pragma once

#include <csignal>

#include "tests/end_to_end/tables/table_test.hpp"
#include "tests/persistence/tables/tables_fixture.hpp"
#include "tests/support/paths.hpp"

namespace ordercast::test {

using tables::test::cassandra_under_test;

// Runs scripts/cassandra on the cluster under test, and returns what it printed.
inline std::string cluster(Arguments arguments) {
  arguments.insert(arguments.begin(), source_path("scripts/cassandra"));
  const Finished finished = run_to_end(arguments);
  if (finished.exit_code != 0) throw std::runtime_error(finished.output);
  return finished.output;
}

// A node that takes connections and answers nothing, for as long as this lives.
class HungNode {
 public:
  explicit HungNode(int node) : id_(std::stoi(cluster({"pid", std::to_string(node)}))) {
    kill(id_, SIGSTOP);
  }
  ~HungNode() { kill(id_, SIGCONT); }

 private:
  pid_t id_;
};

inline Arguments operator+(Arguments left, const Arguments& right) {
  left.append_range(right);
  return left;
}

// A service with the cluster under test.
class CassandraTest : public TableTest {
 protected:
  explicit CassandraTest(const Arguments& more = {"--cassandra-timeout", "30"})
      : TableTest(naming_the_cluster(more)), cassandra_arguments(naming_the_cluster(more)) {}

  static Arguments naming_the_cluster(const Arguments& more) {
    const tables::CassandraSettings settings = cassandra_under_test();
    return Arguments{"--cassandra", settings.nodes.at(0), "--cassandra-keyspace",
                     settings.keyspace} +
           more;
  }

  Arguments move_command(const std::string& table) const {
    return ordercast_command(Arguments{"tables", "move", table, "--database-url", database_url} +
                             cassandra_arguments);
  }

  Json table_named(const std::string& name) const { return service.read("/v1/tables/" + name); }

  Arguments cassandra_arguments;
};

inline const Json readings = R"({
  "columns": {"device": "text", "number": "bigint", "value": "double", "tags": "map<text>"},
  "partition_key": ["device"], "clustering": [{"column": "number"}], "store": "cassandra"})"_json;

inline Json reading(const std::string& device, int number) {
  return {{"device", device}, {"number", number}, {"value", number / 2.0}};
}

inline Json changed(Json object, const Json& members) {
  object.update(members);
  return object;
}

}  // namespace ordercast::test
