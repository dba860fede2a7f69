#include "engine/threads.hpp"

#include <future>
#include <vector>

namespace gridhall {

void run_on_threads(std::int64_t threads, const std::function<void()>& work) {
  std::vector<std::future<void>> others;
  while (--threads > 0) {
    others.push_back(std::async(std::launch::async | std::launch::deferred, std::cref(work)));
  }
  work();
  for (std::future<void>& other : others) other.get();
}

}  // namespace gridhall
