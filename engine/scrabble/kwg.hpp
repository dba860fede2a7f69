#pragma once

#include <string_view>

#include "engine/scrabble/word_list.hpp"

namespace gridhall::scrabble {

/// Reads the words of a Kurnia Word Graph, the lexicon file of wolges, Macondo and MAGPIE.
/// The file has only letter numbers, so the alphabet must be the one that it was made with.
WordList read_kwg(std::string_view bytes, const Alphabet& alphabet);

}  // namespace gridhall::scrabble
