// Self-play by the equity bot from fixed seeds, on one thread. See docs/performance.md.

#include <fmt/format.h>
#include <sodium.h>
#include <sys/resource.h>

#include <ctime>

#include "engine/scrabble/bots.hpp"
#include "engine/scrabble/cgp.hpp"
#include "engine/scrabble/equity.hpp"
#include "engine/scrabble/errors.hpp"
#include "engine/scrabble/game.hpp"
#include "engine/scrabble/library_files.hpp"
#include "engine/scrabble/reading.hpp"
#include "engine/scrabble/search/best_plays.hpp"
#include "engine/words/default_words.hpp"

namespace gridhall::scrabble {
namespace {

constexpr const char* usage = R"(usage: engine_benchmark play GAMES [WORDS]
       engine_benchmark check POSITIONS [WORDS]
WORDS is a file or made-up:COUNT, and the built-in list if left out.)";

double processor_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

double peak_megabytes() {
  rusage used{};
  getrusage(RUSAGE_SELF, &used);
  return static_cast<double>(used.ru_maxrss) * 1024 / 1e6;
}

int read_count(std::string_view text) {
  const std::optional<int> count = read_integer(text, 1, Lexicon::max_words);
  if (!count) reject("{}", usage);
  return *count;
}

/// The same on every machine, which the built-in list is not: it follows the installed SCOWL.
Lexicon made_up_words(const TileSet& tiles, int count) {
  std::vector<Tile> pool = remaining_tiles({}, tiles);
  std::erase(pool, blank);
  Random random(Seed::from_number(1));
  std::vector<Word> words(count);
  for (Word& word : words) {
    std::uint32_t length = 2;
    for (int die = 0; die < 3; ++die) length += random.below(5);
    while (length-- > 0)
      word.push_back(pool[random.below(static_cast<std::uint32_t>(pool.size()))]);
  }
  return {tiles.alphabet(), std::move(words)};
}

Rules rules_with(std::string_view words) {
  constexpr std::string_view made_up = "made-up:";
  if (!words.starts_with(made_up)) {
    const LexiconFile file{.name = "words", .path = words, .text = default_words()};
    return load_library({{file}}, [](const std::string& /*skipped*/) {}).rules();
  }
  Library library;
  const int count = read_count(words.substr(made_up.size()));
  library.add_lexicon("words", made_up_words(*library.tile_set("english"), count));
  return library.rules();
}

/// FNV-1a over each move's tiles and place, and each game's scores.
class Signature {
 public:
  void add(int number) { hash_ = (hash_ ^ static_cast<std::uint32_t>(number)) * 0x100000001B3; }

  void add(const Move& move) {
    add(static_cast<int>(move.index()));
    if (const auto* play = std::get_if<Play>(&move)) {
      for (const int number : {play->start.row, play->start.column}) add(number);
      add(static_cast<int>(play->direction));
      for (const Tile tile : play->tiles) add(tile);
    } else if (const auto* exchange = std::get_if<Exchange>(&move)) {
      for (const Tile tile : exchange->tiles) add(tile);
    }
  }

  std::uint64_t value() const { return hash_; }

 private:
  std::uint64_t hash_ = 0xCBF29CE484222325;
};

void time_games(const Rules& rules, int games) {
  const double start = processor_seconds();
  Signature signature;
  std::int64_t moves = 0;
  for (int number = 0; number < games; ++number) {
    Game game(rules, 2, Seed::from_number(number));
    for (; game.to_move(); ++moves) {
      const Move move = equity_bot(game.view());
      signature.add(move);
      game.make(move);
    }
    for (const Standing& standing : game.standings()) signature.add(standing.score);
  }
  const double seconds = processor_seconds() - start;
  fmt::print("words {}\nload_seconds {:.3f}\npeak_megabytes {:.1f}\n", rules.lexicon->size(), start,
             peak_megabytes());
  fmt::print("moves {}\ngames_per_second {:.0f}\nsignature {:016x}\n", moves, games / seconds,
             signature.value());
}

/// Tries every play and every exchange, without the bot's bounds or its shortcuts.
bool is_best_of_all(const Move& choice, const View& view) {
  const Valuation valuation = equity_valuation(view);
  const auto plays = best_of_all_plays(view.board, view.checks, view.rack, view.rules, valuation);
  const bool would_end = view.scoreless_turns + 1 >= view.scoreless_limit;
  Equity best_exchange = no_equity;
  if (view.bag_size >= view.rules.exchange_minimum && (plays.empty() || !would_end)) {
    best_exchange = std::ranges::max(std::span(valuation.kept).first(whole_mask(view.rack)));
  }
  if (!plays.empty() && plays.front().equity >= best_exchange) {
    return choice == Move(plays.front().play);
  }
  if (best_exchange == no_equity) return choice == Move(Pass{});
  const auto* exchange = std::get_if<Exchange>(&choice);
  return exchange && valuation.kept[mask_without(view.rack, exchange->tiles)] == best_exchange;
}

bool check_choices(const Rules& rules, int positions) {
  int checked = 0;
  int wrong = 0;
  for (int number = 0; checked < positions; ++number) {
    Game game(rules, 2, Seed::from_number(number));
    for (; game.to_move() && checked < positions; ++checked) {
      const View view = game.view();
      const Move move = equity_bot(view);
      if (!is_best_of_all(move, view)) {
        fmt::print("differs at {}\n", write_cgp(game.position(), rules));
        ++wrong;
      }
      game.make(move);
    }
  }
  fmt::print("positions {}\ndifferences {}\n", checked, wrong);
  return wrong == 0;
}

bool run_benchmark(const std::vector<std::string_view>& arguments) {
  if (sodium_init() < 0) reject("libsodium could not start");
  if (arguments.size() < 2 || arguments.size() > 3) reject("{}", usage);
  if (arguments[0] != "play" && arguments[0] != "check") reject("{}", usage);
  const int count = read_count(arguments[1]);
  const Rules rules = rules_with(arguments.size() == 3 ? arguments[2] : "");
  if (arguments[0] == "check") return check_choices(rules, count);
  time_games(rules, count);
  return true;
}

}  // namespace
}  // namespace gridhall::scrabble

int main(int argc, char** argv) {
  try {
    return gridhall::scrabble::run_benchmark({argv + 1, argv + argc}) ? EXIT_SUCCESS : EXIT_FAILURE;
  } catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return EXIT_FAILURE;
  }
}
