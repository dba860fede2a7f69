#include "server/cli/scrabble/analysis_file.hpp"

#include "engine/scrabble/cgp.hpp"
#include "engine/scrabble/errors.hpp"
#include "engine/scrabble/reading.hpp"
#include "engine/text.hpp"
#include "protocol/record/verify.hpp"
#include "protocol/scrabble/replay.hpp"
#include "protocol/scrabble/review.hpp"
#include "server/cli/games/games.hpp"
#include "server/cli/terminal/output.hpp"

namespace gridhall::cli {
namespace {

using scrabble::Library;
using scrabble::PastTurn;
using scrabble::reject;

constexpr int moves_listed_in_review = 3;

/// The word list that a record names if it is here. Otherwise the last one given, with a warning.
std::string lexicon_for(const std::string& named, const Library& library, bool words_given) {
  for (const Library::LexiconEntry& entry : library.lexicons()) {
    if (folded(entry.lexicon.name) == folded(named)) return entry.lexicon.name;
  }
  const std::string& instead = library.lexicons().back().lexicon.name;
  if (!named.empty() && !words_given) {
    complain(
        fmt::format("the game was played with {}, and is analyzed with the {} word list; "
                    "--words FILE gives another",
                    excerpt(named), instead));
  }
  return instead;
}

RecordedGame read_gcg_game(std::string_view bytes, const Library& library, bool words_given,
                           scrabble::Settings settings) {
  const scrabble::Gcg record = scrabble::read_gcg(bytes);
  settings.lexicon = lexicon_for(record.lexicon, library, words_given);
  const scrabble::GcgReplay replay = replay_gcg(record, library, settings);
  RecordedGame game{replay.rules, {}, past_turns(record, replay)};
  // Quackle's records do not say which board or tiles they were played with.
  const auto slip = std::ranges::find(replay.mismatches, "score", &scrabble::Mismatch::field);
  if (slip != replay.mismatches.end()) {
    complain(
        fmt::format("line {} scores {}, but {} with the {} tiles and the {} board, which are used; "
                    "--tile-set and --layout choose others",
                    slip->line, slip->recorded, slip->expected, replay.rules.tiles.name,
                    replay.rules.layout.name));
  }
  for (const scrabble::GcgPlayer& player : record.players) game.names.push_back(player.name);
  return game;
}

RecordedGame read_exported_game(std::string_view bytes, const Library& library, bool words_given) {
  const Json record = verified_record(bytes, all_games(library));
  if (record.at("game") != "scrabble") reject("only games of Scrabble can be analyzed");
  RecordedGame game{
      scrabble::replay_record(record, Seed::from_hex(text_at(record, "seed")).value()).rules(),
      {},
      scrabble::past_turns(record)};
  const Library::LexiconEntry& words =
      library.lexicon(lexicon_for(game.rules.lexicon.name, library, words_given));
  if (words.lexicon->alphabet() != game.rules.alphabet()) {
    reject("the word list {} does not have this game's letters; give one with --lexicon {}:{}=FILE",
           words.lexicon.name, excerpt(game.rules.lexicon.name), excerpt(game.rules.tiles.name));
  }
  game.rules.lexicon = words.lexicon;
  library.equip_bots(game.rules);
  for (const Json& player : record.at("players")) {
    const Json* name = member_of(player, "name");
    if (name == nullptr || !name->is_string()) reject("one of its players has no name");
    game.names.push_back(*name);
  }
  return game;
}

Search<Json> read_position(std::string_view line, int number, const Library& library,
                           bool words_given, scrabble::Settings settings, int top) {
  if (words_given) settings.lexicon = Library::default_lexicon;
  try {
    const auto [position, rules] = read_cgp(line, library, settings);
    const scrabble::GameState state = deal(position, rules, Seed());
    if (state.players[0].rack != position.players[0].rack) reject("the first rack must be whole");
    return review(rules, {{number, 0, state}}, top).front();
  } catch (const Refusal& refusal) {
    reject("line {}: {}", number, refusal.what());
  }
}

bool has_line_that_starts(std::string_view bytes, std::string_view start) {
  return std::ranges::any_of(scrabble::file_lines(bytes), [&](std::string_view line) {
    return ascii_lower(trim(line).substr(0, start.size())) == start;
  });
}

/// A title may head a record, and a note may go on with any text.
bool is_gcg(std::string_view bytes) {
  return has_line_that_starts(bytes, ">") || has_line_that_starts(bytes, "#player");
}

/// Calls `read` with the library, and puts the file's name before any refusal.
template <typename Read>
auto read_named(const SearchOptions& options, Read read) {
  const Library library = options.library.load();
  try {
    return read(library);
  } catch (const Refusal& refusal) {
    throw Refusal(refusal.code(), fmt::format("{}: {}", options.file, refusal.what()));
  }
}

void require_positions(bool has_any, std::optional<int> only_turn) {
  if (has_any) return;
  if (only_turn) reject("it has no turn {}", *only_turn);
  reject("it holds no position and no move");
}

AnalysisFile read_position_lines(std::string_view bytes, const SearchOptions& options, int top) {
  return read_named(options, [&](const Library& library) {
    AnalysisFile file;
    for (int number = 0; const std::string_view line : scrabble::file_lines(bytes)) {
      ++number;
      if (trim(line).empty() || options.turn.value_or(number) != number) continue;
      file.positions.push_back(read_position(
          line, number, library, options.library.has_only_own_words(), options.settings, top));
    }
    require_positions(!file.positions.empty(), options.turn);
    return file;
  });
}

}  // namespace

bool holds_game(std::string_view start) {
  return is_gcg(start) || has_line_that_starts(start, "{");
}

RecordedGame read_recorded_game(std::string_view bytes, const SearchOptions& options) {
  const bool words_given = options.library.has_only_own_words();
  return read_named(options, [&](const Library& library) {
    RecordedGame game = is_gcg(bytes) ? read_gcg_game(bytes, library, words_given, options.settings)
                                      : read_exported_game(bytes, library, words_given);
    std::erase_if(game.turns, [&](const PastTurn& turn) {
      return options.turn.value_or(turn.number) != turn.number;
    });
    require_positions(!game.turns.empty(), options.turn);
    return game;
  });
}

AnalysisFile read_analysis_file(std::string_view bytes, const SearchOptions& options,
                                std::optional<int> top) {
  const int usual_top = scrabble::usual_moves_listed;
  if (!holds_game(bytes)) return read_position_lines(bytes, options, top.value_or(usual_top));
  RecordedGame game = read_recorded_game(bytes, options);
  return {game.names, review(game.rules, std::move(game.turns),
                             top.value_or(options.turn ? usual_top : moves_listed_in_review))};
}

}  // namespace gridhall::cli
