#pragma once

#include <sys/resource.h>

#include "tests/support/service/memory.hpp"
#include "tests/support/service/raw_connection.hpp"
#include "tests/support/service/shop_test.hpp"

namespace ordercast::test {

// A service whose allocations fail once it has grown by half a gigabyte.
class Capped : public ShopTest {
 protected:
  void SetUp() override {
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    if (files.rlim_max < 16'384) GTEST_SKIP() << "this needs a limit of 16,384 open files";
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);

    stock("mug", 1'000'000);
    expect_service_as_usual();
    resident_at_first_ = megabytes_of(service.process().id(), "VmRSS");
    if (!memory_is_measurable) return;
    const rlim_t bytes = (megabytes_of(service.process().id(), "VmData") + 512) * 1024 * 1024;
    const rlimit cap{bytes, bytes};
    ASSERT_EQ(prlimit(service.process().id(), RLIMIT_DATA, &cap, nullptr), 0);
  }

  void expect_service_as_usual() const {
    EXPECT_EQ(RawConnection(url, request_head("GET /healthz", "")).status(), 200);
    EXPECT_EQ(service.get("/v1/stock/mug").status, 200);
    EXPECT_EQ(place({{"mug", 1}}).status, 201);
  }

  void expect_growth_below(std::int64_t megabytes) {
    const std::int64_t growth = megabytes_of(service.process().id(), "VmHWM") - resident_at_first_;
    RecordProperty("grew_by_megabytes", int(growth));
    EXPECT_TRUE(!memory_is_measurable || growth < megabytes) << "it grew by " << growth << " MB";
  }

  std::vector<RawConnection> connect(std::size_t count, const std::string& first_bytes = "") const {
    std::vector<RawConnection> connections;
    connections.reserve(count);
    while (connections.size() < count) connections.emplace_back(url, first_bytes);
    return connections;
  }

  static std::size_t count_answered(const std::vector<RawConnection>& connections, int status) {
    return std::ranges::count_if(connections, [&](const RawConnection& connection) {
      return connection.has_response() && connection.status() == status;
    });
  }

  std::string url = service.address.url;

 private:
  std::int64_t resident_at_first_ = 0;
};

}  // namespace ordercast::test
