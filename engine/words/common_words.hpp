#pragma once

#include <array>
#include <string_view>

namespace gridhall {

struct CommonWords {
  /// SCOWL's measure of rarity: 20 is everyday English, and 35 a small dictionary.
  int size = 0;
  /// Lower case, one a line. None is in a smaller size too.
  std::string_view words;
};

std::array<CommonWords, 2> common_words();

}  // namespace gridhall
