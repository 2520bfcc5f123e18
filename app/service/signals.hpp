#pragma once

#include <chrono>

namespace ordercast {

// Makes SIGINT and SIGTERM wait to be asked for. Call it before any thread is started.
void hold_stop_signals();

// True if SIGINT or SIGTERM comes within that time.
bool stop_signal_within(std::chrono::milliseconds time);
void wait_for_stop_signal();

}  // namespace ordercast
