#include "server/cli/progress_bar.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <string>
#include <utility>

namespace gridhall::cli {

ProgressBar::ProgressBar(std::int64_t total)
    : total_(total), on_terminal_(isatty(STDERR_FILENO) != 0) {
  show(0);
}

ProgressBar::~ProgressBar() {
  if (on_terminal_) std::fputs("\r\033[K", stderr);
}

void ProgressBar::show(std::int64_t done) {
  constexpr int width = 30;
  // Drawing at most a thousand times keeps a slow terminal from holding up the work.
  const std::int64_t thousandths = done * 1000 / total_;
  if (!on_terminal_ || std::exchange(thousandths_shown_, thousandths) == thousandths) return;
  fmt::print(stderr, "\r[{:<{}}] {}/{}", std::string(done * width / total_, '#'), width, done,
             total_);
}

}  // namespace gridhall::cli
