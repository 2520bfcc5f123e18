#include "persistence/webhooks/leases.hpp"

#include <gtest/gtest.h>

#include "persistence/system/new_uuid.hpp"
#include "persistence/webhooks/endpoints.hpp"
#include "tests/support/test_database.hpp"

namespace ordercast::test {
namespace {

TEST(Leases, AFormerHolderSavesNothing) {
  const std::string url = migrated_database();
  Database slow(url);
  Database quick(url);
  const std::string id = format_uuid(new_uuid());
  create_endpoint(slow, {.id = id, .secret = "s"}, StartingPoint::now);
  const std::string slow_worker = join_workers(slow);
  const Lease old_lease = renew_leases(slow, slow_worker)->leases.at(0);
  const std::string quick_worker = join_workers(quick);
  EXPECT_TRUE(renew_leases(quick, quick_worker)->leases.empty());

  quick.run("UPDATE relay_workers SET alive_until = now() - interval '1 s' WHERE id = $1",
            slow_worker);
  const Lease new_lease = renew_leases(quick, quick_worker)->leases.at(0);
  EXPECT_TRUE(save_progress(quick, new_lease, {.cursor = 9}));
  EXPECT_FALSE(save_progress(slow, old_lease, {.cursor = 3, .failures = {{"key", Failure{4, 1}}}}));
  EXPECT_FALSE(renew_leases(slow, slow_worker));
  EXPECT_EQ(find_endpoint(quick, id)->position, 9);
  EXPECT_FALSE(has_failures(quick, id));
}

}  // namespace
}  // namespace ordercast::test
