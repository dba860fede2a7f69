#pragma once

#include <cstdint>
#include <functional>

namespace gridhall {

/// Runs `work` on this many threads at once, of which the caller's is one, and waits for them all.
/// Where no further thread can be had, the caller's runs it again.
void run_on_threads(std::int64_t threads, const std::function<void()>& work);

}  // namespace gridhall
