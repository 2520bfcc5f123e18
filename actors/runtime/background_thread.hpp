#pragma once

#include <sched.h>

namespace ordercast {

// The calling thread keeps its share of the CPU, but on waking no longer takes the core from the
// thread that woke it. Otherwise a webhook would be sent ahead of the order's own reply.
inline void become_background_thread() {
  const sched_param no_priority{};
  sched_setscheduler(0, SCHED_BATCH, &no_priority);
}

}  // namespace ordercast
