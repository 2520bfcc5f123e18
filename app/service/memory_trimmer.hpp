#pragma once

#include <gperftools/malloc_extension_c.h>

#include "web/net/event_loop.hpp"

namespace ordercast {

// tcmalloc returns memory only in step with frees, so after a burst an idle process would keep it.
inline void keep_trimming_memory([[maybe_unused]] EventLoop& loop) {
#ifndef ORDERCAST_SANITIZED
  loop.post_after(std::chrono::seconds(10), [&loop] {
    MallocExtension_ReleaseFreeMemory();
    keep_trimming_memory(loop);
  });
#endif
}

}  // namespace ordercast
