#pragma once

#include <chrono>

namespace gridhall {

using Duration = std::chrono::milliseconds;
using Time = std::chrono::sys_time<Duration>;

}  // namespace gridhall
