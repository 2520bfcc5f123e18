#include "tests/end_to_end/tables/table_test.hpp"
#include "tests/support/paths.hpp"

namespace ordercast::test {
namespace {

const std::string factory = source_path("docs/examples/factory/");

TEST_F(TableTest, TheFactoryExampleFillsItsFourTables) {
  const Finished run =
      run_to_end({factory + "run.sh"}, {"ORDERCAST_URL=" + service.address.url,
                                        "ORDERCAST_API_KEY=" + admin_key, "no_proxy=127.0.0.1"});
  ASSERT_EQ(run.exit_code, 0) << run.output;
  EXPECT_THAT(run.output, testing::HasSubstr(R"("sum":150)"));
  const Json press{{"tenant_id", "acme"}, {"device_id", "press-1"}};
  EXPECT_EQ(each_of(rows_of("telemetry_by_device_day", press), "event_id"),
            Json({"s3", "s2", "s1"}));
  EXPECT_EQ(each_of(rows_of("alarms_by_device_day", press), "alarm_id"), Json::array({"a1"}));
  const Json line{{"tenant_id", "acme"}, {"line_id", "line-a"}};
  EXPECT_EQ(each_of(rows_of("alarms_by_line_day", line), "alarm_id"), Json::array({"a1", "a2"}));
  const Json state = rows_of("device_state_by_tenant", press).at(0);
  EXPECT_EQ(state["temperature"], 93.5);
  EXPECT_EQ(state["metric"], Json({{"rpm", 1210}, {"oil_bar", 3.5}}));
  EXPECT_EQ(state["last_alarm"], "overheat");
}

Finished plan_telemetry(Arguments options) {
  options.insert(options.begin(), {"tables", "plan", factory + "telemetry_by_device_day.json"});
  return run_to_end(ordercast_command(options));
}

TEST(TablesPlan, ReportsSizesALayoutAndReplication) {
  const Finished plan =
      plan_telemetry({"--keys", "200000", "--rows-per-second", "40000",
                      "--hottest-key-rows-per-second", "50", "--read-level", "ONE"});
  EXPECT_EQ(plan.exit_code, 0);
  for (const char* finding : {"17,280", "Too wide", "bucket hour, shards 9", "103,680,000,000 rows",
                              "do not overlap: 1 + 2 <= 3", "1 (2 for reads, 1 for writes)"}) {
    EXPECT_THAT(plan.output, testing::HasSubstr(finding));
  }
}

TEST(TablesPlan, SaysWhichRateIsMissing) {
  const Finished plan = plan_telemetry({"--keys", "10"});
  EXPECT_EQ(plan.exit_code, 2);
  EXPECT_THAT(plan.output, testing::HasSubstr("--rows-per-second"));
}

}  // namespace
}  // namespace ordercast::test
