#pragma once

#include <string>
#include <string_view>

#include "engine/scrabble/library.hpp"
#include "engine/scrabble/position.hpp"

/// Crossword Game Position: `ROWS RACKS SCORES SCORELESS_TURNS`, then opcodes such as `lex CSW21;`.
namespace gridhall::scrabble {

struct Cgp {
  Position position;
  Rules rules;
};

/// The rules come from `settings`, then from the opcodes, then from the library's defaults.
/// Refuses a line that is malformed or impossible.
Cgp read_cgp(std::string_view line, const Library& library, Settings settings = {});

/// With `lex`, and an opcode for each other rule that is not the standard English game's.
std::string write_cgp(const Position& position, const Rules& rules);

/// Other programs have their own names for the built-in layouts, in CGP and GCG alike.
std::string own_layout_name(std::string_view foreign_name);
std::string_view foreign_layout_name(std::string_view own_name);

}  // namespace gridhall::scrabble
