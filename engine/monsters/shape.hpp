#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace gridhall::monsters {

/// The number of a playable square, counted row by row from 0.
using Spot = std::uint32_t;

/// A square, counted from 0 at the hedge.
struct Point {
  int y = 0;
  int x = 0;
  bool operator==(const Point&) const = default;
};

/// The size of a grid, hedge included, and the arithmetic between spots and points.
struct Shape {
  static constexpr int smallest = 3;
  static constexpr int largest = 2048;

  int height = 0;
  int width = 0;

  Spot spots() const { return static_cast<Spot>((height - 2) * (width - 2)); }

  Point point(Spot spot) const {
    const int number = static_cast<int>(spot);
    return {number / (width - 2) + 1, number % (width - 2) + 1};
  }

  /// Nothing for the hedge and beyond.
  std::optional<Spot> spot(Point point) const {
    if (point.y < 1 || point.y > height - 2 || point.x < 1 || point.x > width - 2) return {};
    return static_cast<Spot>((point.y - 1) * (width - 2) + point.x - 1);
  }

  /// North, south, west and east.
  std::array<std::optional<Spot>, 4> neighbours(Spot centre) const {
    const auto [y, x] = point(centre);
    return {spot({y - 1, x}), spot({y + 1, x}), spot({y, x - 1}), spot({y, x + 1})};
  }
};

}  // namespace gridhall::monsters
