#pragma once

#include "server/core/hall.hpp"

namespace gridhall {

/// The metrics and the present load, in Prometheus's text format.
std::string prometheus_text(const Hall& hall);

}  // namespace gridhall
