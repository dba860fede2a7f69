#pragma once

#include <string>

#include "engine/refusal.hpp"

namespace gridhall {

/// "code: message" of the Refusal that `action` throws, or "accepted".
template <typename Action>
std::string verdict_on(Action action) {
  try {
    action();
  } catch (const Refusal& refusal) {
    return std::string(refusal.code().name) + ": " + refusal.what();
  }
  return "accepted";
}

}  // namespace gridhall
