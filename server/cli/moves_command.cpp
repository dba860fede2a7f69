#include <fmt/format.h>

#include "engine/refusal.hpp"
#include "engine/scrabble/cgp.hpp"
#include "engine/scrabble/move_generator.hpp"
#include "engine/scrabble/notation.hpp"
#include "engine/scrabble/placement.hpp"
#include "protocol/json.hpp"
#include "server/cli/input_lines.hpp"
#include "server/cli/library_options.hpp"
#include "server/cli/output.hpp"
#include "server/cli/play_row.hpp"
#include "server/cli/subcommands.hpp"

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

void report_bad_position(const Refusal& refusal, int line, bool json) {
  complain(fmt::format("line {}: {}", line, refusal.what()));
  // A reader that pairs answers with positions stays in step.
  if (json) {
    print_json(
        {{"line", line}, {"error", {{"code", refusal.code().name}, {"message", refusal.what()}}}});
  }
}

void list_moves(const MovesOptions& options) {
  const scrabble::Library library = options.library.load();
  scrabble::Settings settings;
  // Other programs name their lexicon in every position, and --words says which file that is.
  if (options.library.has_only_own_words()) settings.lexicon = scrabble::Library::default_lexicon;

  bool all_read = true;
  for (InputLines lines; const std::optional<std::string> line = lines.next();) {
    try {
      const scrabble::Cgp cgp = read_cgp(*line, library, settings);
      const scrabble::RankedPlays ranked =
          rank_plays(cgp.position.board, cgp.position.players[0].rack, cgp.rules, options.top);
      options.json ? print_plays_as_json(ranked, cgp) : print_plays(ranked, cgp, lines.number());
    } catch (const Refusal& refusal) {
      report_bad_position(refusal, lines.number(), options.json);
      all_read = false;
    }
    // Another program may be waiting for this answer before it sends the next position.
    flush_output();
  }
  if (!all_read) throw CLI::RuntimeError(EXIT_FAILURE);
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
