#pragma once

#include <CLI/CLI.hpp>

namespace gridhall::cli {

/// Shows `N=2 (1 to 8)` where CLI11 shows a C++ type and its checks: `INT:INT in [1 - 8]=2`.
class HelpFormatter final : public CLI::Formatter {
 public:
  std::string make_option_opts(const CLI::Option* option) const override;
};

}  // namespace gridhall::cli
