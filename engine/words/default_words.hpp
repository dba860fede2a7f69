#pragma once

#include <string_view>

namespace gridhall {

/// The built-in English list: lower case, sorted, one word a line. See docs/word-list.md.
std::string_view default_words();

/// The credits and copyright notices that must go with every copy of that list.
std::string_view default_words_notice();

}  // namespace gridhall
