#pragma once

#include <cstdint>
#include <map>
#include <random>
#include <vector>

#include "domain/tables/cells.hpp"

namespace ordercast::tables {

struct HotPartition {
  Partition partition;
  std::int64_t writes = 0;
};

struct Heat {
  std::chrono::duration<double> period{0};
  std::int64_t writes = 0;
  std::vector<HotPartition> hottest;
};

// Finds the most written partitions of the last one to two minutes in constant memory (the
// Misra-Gries summary). Large batches are sampled, so counts are estimates.
class HotPartitions {
 public:
  void count(const std::vector<StoredRow>& rows, Time now);
  Heat heat(Time now);

 private:
  struct Window {
    Time start;
    std::int64_t writes = 0;
    std::map<Partition, std::int64_t> counters;
  };

  void turn(Time now);

  Window previous_;
  Window current_;
  std::minstd_rand random_;
};

}  // namespace ordercast::tables
