#pragma once

#include <CLI/App.hpp>

namespace gridhall::cli {

/// What is wrong with a command line, and where to read how it should be.
std::string usage_message(const CLI::App& app, const CLI::ParseError& failure);

}  // namespace gridhall::cli
