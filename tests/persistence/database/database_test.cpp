#include "persistence/database/database.hpp"

#include <gmock/gmock.h>

#include "persistence/database/migrate.hpp"
#include "tests/support/service/memory.hpp"
#include "tests/support/test_database.hpp"

namespace ordercast::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

TEST(Database, ArraysCarryAnyTextUnchanged) {
  Database database(empty_database());
  const std::vector<Parameter> values{"", "NULL", std::nullopt, R"(a"b\c,{d}')", " é\n", ":x $1"};
  const Rows rows = database.run("SELECT unnest($1::text[])", SqlArray::of(values));
  ASSERT_EQ(rows.size(), values.size());
  for (std::size_t i = 0; i < values.size(); ++i) EXPECT_EQ(rows[i].cells[0], values[i]);
}

TEST(Database, APreparedStatementTakesNewArgumentsEachTime) {
  Database database(empty_database());
  EXPECT_EQ(database.run("SELECT $1::bigint", 1)[0].integer(0), 1);
  EXPECT_TRUE(database.run("SELECT $1::bigint", std::nullopt)[0].is_null(0));
  EXPECT_EQ(database.run("SELECT $1::bigint", 2)[0].integer(0), 2);
}

TEST(Database, TimesKeepTheirMicroseconds) {
  const Time time = parse_time("2027-03-04T05:06:07.000080+02:00");
  EXPECT_EQ(Database(empty_database()).run("SELECT $1::timestamptz", time)[0].time(0), time);
}

TEST(Database, RefusesTextThatWouldBeCutShort) {
  EXPECT_THROW(Database(empty_database()).run("SELECT $1::text", std::string("a\0b", 3)),
               DatabaseError);
}

TEST(Database, ErrorsDoNotRepeatArgumentsOrPasswords) {
  Database database(empty_database());
  database.run_script("CREATE TABLE public.once (word text PRIMARY KEY)");
  const auto insert = [&] { database.run("INSERT INTO public.once VALUES ($1)", "secret"); };
  insert();
  EXPECT_THAT(insert, ThrowsMessage<DatabaseError>(
                          AllOf(HasSubstr("duplicate key"), Not(HasSubstr("secret")))));
  EXPECT_THAT([] { Database("postgresql://user:secret@[broken").run("SELECT 1"); },
              ThrowsMessage<DatabaseError>(Not(HasSubstr("secret"))));
}

TEST(Database, ATransactionWhoseErrorWasSwallowedDoesNotPassForCommitted) {
  Database database(empty_database());
  const auto swallow = [&] { EXPECT_THROW(database.run("SELECT 1 / 0"), DatabaseError); };
  EXPECT_THROW(database.transaction(swallow), DatabaseError);
  EXPECT_EQ(database.run("SELECT 1")[0].integer(0), 1);
}

TEST(Database, ReconnectsOnlyWhenAskedTo) {
  const std::string url = empty_database();
  Database database(url);
  const std::int64_t backend = database.run("SELECT pg_backend_pid()")[0].integer(0);
  Database(url).run("SELECT pg_terminate_backend($1, 10000)", backend);
  EXPECT_THROW(database.run("SELECT 1"), DatabaseError);
  EXPECT_THROW(database.run("SELECT 1"), DatabaseError);
  database.forget_if_closed();
  EXPECT_NE(database.run("SELECT pg_backend_pid()")[0].integer(0), backend);
}

TEST(Database, AStatementThatCannotBePreparedFailsLikeAnyOther) {
  Database database(empty_database());
  EXPECT_THAT([&] { database.run("SELECT * FROM nowhere WHERE id = $1", 1); },
              ThrowsMessage<DatabaseError>(HasSubstr("nowhere")));
}

TEST(Database, AFailedStatementLeavesNoCopyOfItsArguments) {
  Database database(empty_database());
  const std::string megabyte(1'000'000, 'x');
  const std::int64_t before = megabytes_of(getpid(), "VmRSS");
  for (int i = 0; i < 100; ++i) {
    EXPECT_THROW(database.run("SELECT length($1::text) / 0", megabyte), DatabaseError);
  }
  EXPECT_TRUE(!memory_is_measurable || megabytes_of(getpid(), "VmRSS") - before < 50);
}

TEST(Migrate, IsRepeatableAndRefusesANewerSchema) {
  Database database(migrated_database());
  migrate(database);
  require_current_schema(database);
  database.run("INSERT INTO schema_migrations (version) VALUES (999)");
  EXPECT_THAT([&] { migrate(database); }, ThrowsMessage<std::runtime_error>(HasSubstr("newer")));
}

}  // namespace
}  // namespace ordercast::test
