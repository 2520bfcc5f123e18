#include "persistence/audit/audit.hpp"

#include <fmt/core.h>

namespace ordercast {
namespace {

// The first line of each file is a comment that states the rule; the query returns a line of text
// for each breach. Files whose name starts with 0 prepare temporary tables for the others.
struct CheckFile {
  std::string_view name;
  std::string_view sql;
};

const std::vector<CheckFile> check_files{
#include "audit_files.inc"
};

AuditFinding run_check(Database& database, std::string_view sql) {
  constexpr std::size_t comment_start = 3;
  AuditFinding finding{std::string(sql.substr(comment_start, sql.find('\n') - comment_start))};
  database.run_script("SAVEPOINT one_check");
  try {
    database.run_script(
        fmt::format("CREATE TEMPORARY TABLE breaches AS SELECT count(*) OVER (), line COLLATE "
                    "ucs_basic FROM ({}) AS "
                    "found (line) "
                    "LIMIT 100",
                    sql));
    for (Row& row : database.run("SELECT * FROM breaches")) {
      finding.breaches = row.integer(0);
      finding.examples.push_back(row.take(1));
    }
  } catch (const DatabaseError& error) {
    // Class 22: a stored value is not what the check expects.
    if (!error.sqlstate.starts_with("22")) throw;
    finding.breaches = 1;
    finding.examples.push_back(fmt::format("damaged data stops this check: {}", error.what()));
  }
  database.run_script("ROLLBACK TO one_check");
  return finding;
}

}  // namespace

std::vector<AuditFinding> audit(Database& database, const AuditProgress& report) {
  std::vector<AuditFinding> findings;
  database.set_patience(limits::whole_database_patience);
  database.transaction([&] {
    database.run_script(R"sql(
      SET TRANSACTION ISOLATION LEVEL REPEATABLE READ;
      SET LOCAL enable_seqscan = on;
      SET LOCAL enable_hashjoin = on;
      SET LOCAL enable_mergejoin = on;
      SET LOCAL work_mem = '64MB';
    )sql");
    for (std::size_t step = 0; const CheckFile& file : check_files) {
      if (report) report(++step, check_files.size());
      if (file.name.starts_with('0')) {
        database.run_script(std::string(file.sql));
      } else {
        findings.push_back(run_check(database, file.sql));
      }
    }
  });
  return findings;
}

}  // namespace ordercast
