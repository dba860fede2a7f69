#include <fmt/format.h>

#include "engine/scrabble/move_generator.hpp"
#include "engine/scrabble/notation.hpp"
#include "engine/scrabble/placement.hpp"
#include "protocol/json/json.hpp"
#include "server/cli/options/subcommands.hpp"
#include "server/cli/scrabble/play_row.hpp"
#include "server/cli/scrabble/position_lines.hpp"
#include "server/cli/terminal/output.hpp"

namespace gridhall::cli {
namespace {

struct MovesOptions {
  LibraryOptions library;
  int top = std::numeric_limits<int>::max();
  bool json = false;
};

void print_plays_as_json(const scrabble::RankedPlays& ranked, const scrabble::Cgp& cgp) {
  Json plays = Json::array();
  for (const scrabble::Play& play : ranked.plays) {
    plays.push_back({{"at", write_at(play)},
                     {"word", write_word(play, cgp.rules.alphabet())},
                     {"score", play.score}});
  }
  print_json({{"plays", std::move(plays)}, {"total", ranked.total}});
}

void print_plays(const scrabble::RankedPlays& ranked, const scrabble::Cgp& cgp, int line) {
  const scrabble::Alphabet& alphabet = cgp.rules.alphabet();
  fmt::print("Line {}, rack {}: {}\n", line, alphabet.spell_tiles(cgp.position.players[0].rack),
             counted(ranked.total, "legal play"));
  for (const scrabble::Play& play : ranked.plays) {
    fmt::print("{}\n", play_row(play, words_formed(play, cgp.position.board), alphabet));
  }
}

void list_moves(const MovesOptions& options) {
  InputLines lines;
  answer_positions(
      lines, options.library, {}, options.json, [&](const scrabble::Cgp& cgp, int line) {
        const scrabble::RankedPlays ranked =
            rank_plays(cgp.position.board, cgp.position.players[0].rack, cgp.rules, options.top);
        options.json ? print_plays_as_json(ranked, cgp) : print_plays(ranked, cgp, line);
      });
}

}  // namespace

void add_moves(CLI::App& app) {
  const auto options = std::make_shared<MovesOptions>();
  CLI::App& command = *app.add_subcommand(
      "moves", "List the legal Scrabble plays of each CGP position on standard input");
  command.add_option("--top", options->top, "Only the best N plays")
      ->type_name("N")
      ->check(CLI::Range(1, std::numeric_limits<int>::max()));
  command.add_flag("--json", options->json, "One line of JSON for each position");
  options->library.add_without_leaves_to(command);
  command.callback([options] { list_moves(*options); });
}

}  // namespace gridhall::cli
