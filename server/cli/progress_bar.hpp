#pragma once

#include <cstdint>

namespace gridhall::cli {

/// Draws on standard error if that is a terminal, and wipes its line when it goes.
class ProgressBar {
 public:
  explicit ProgressBar(std::int64_t total);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void show(std::int64_t done);

 private:
  std::int64_t total_;
  bool on_terminal_;
  std::int64_t thousandths_shown_ = -1;
};

}  // namespace gridhall::cli
