#include <fmt/format.h>

#include "engine/scrabble/endgame/solver.hpp"
#include "engine/scrabble/notation.hpp"
#include "engine/scrabble/placement.hpp"
#include "engine/text.hpp"
#include "server/cli/options/subcommands.hpp"
#include "server/cli/scrabble/analysis_file.hpp"
#include "server/cli/scrabble/play_row.hpp"
#include "server/cli/scrabble/position_lines.hpp"
#include "server/cli/terminal/output.hpp"

namespace gridhall::cli {
namespace {

Json describe_solution(const scrabble::Solution& solution, const scrabble::Cgp& cgp) {
  Json line = Json::array();
  for (const scrabble::Move& move : solution.line) {
    if (const auto* play = std::get_if<scrabble::Play>(&move)) {
      line.push_back({{"cmd", "play"},
                      {"at", write_at(*play)},
                      {"word", write_word(*play, cgp.rules.alphabet())},
                      {"score", play->score}});
    } else {
      line.push_back({{"cmd", "pass"}, {"score", 0}});
    }
  }
  return {{"value", solution.value},
          {"exact", solution.exact},
          {"line", std::move(line)},
          {"depth", solution.depth}};
}

void print_solution(const scrabble::Solution& solution, const scrabble::Cgp& cgp,
                    std::string_view place) {
  const scrabble::Alphabet& alphabet = cgp.rules.alphabet();
  fmt::print("{}: {:+} for the player to move, {}\n", place, solution.value,
             solution.exact ? "exact" : "an estimate, as the time ran out");
  scrabble::Board board = cgp.position.board;
  for (const scrabble::Move& move : solution.line) {
    if (const auto* play = std::get_if<scrabble::Play>(&move)) {
      fmt::print("{}\n", play_row(*play, words_formed(*play, board), alphabet));
      board.place(*play);
    } else {
      fmt::print("{:>5}  pass\n", 0);
    }
  }
}

scrabble::Solution solve_position(const scrabble::Cgp& cgp, const Pace& pace) {
  const scrabble::Endgame endgame = endgame_of(cgp.position, cgp.rules);
  return pace.run([&](Budget budget) { return solve_endgame(endgame, cgp.rules, budget); });
}

void solve_lines(InputLines& input, const SearchOptions& options) {
  answer_positions(input, options.library, {options.settings, options.turn}, options.json,
                   [&](const scrabble::Cgp& cgp, int line) {
                     const scrabble::Solution solution = solve_position(cgp, options.pace);
                     options.json ? print_json(describe_solution(solution, cgp))
                                  : print_solution(solution, cgp, fmt::format("Line {}", line));
                   });
}

scrabble::Cgp position_at(const scrabble::PastTurn& turn, const scrabble::Rules& rules) {
  if (!turn.obstacle.empty()) throw Refusal(error::bad_request, turn.obstacle);
  const scrabble::GameState& state = turn.state;
  scrabble::Position position{state.board, state.players, state.scoreless_turns};
  auto& players = position.players;
  std::rotate(players.begin(), players.begin() + state.to_move, players.end());
  return {position, rules};
}

void solve_game(const RecordedGame& game, const SearchOptions& options) {
  std::string obstacle;
  bool any_solved = false;
  for (const scrabble::PastTurn& turn : game.turns) {
    try {
      const scrabble::Cgp cgp = position_at(turn, game.rules);
      const scrabble::Solution solution = solve_position(cgp, options.pace);
      Json answer{{"turn", turn.number}, {"seat", turn.seat}, {"player", game.names[turn.seat]}};
      answer.update(describe_solution(solution, cgp));
      options.json
          ? print_json(answer)
          : print_solution(solution, cgp,
                           fmt::format("Turn {}, {}", turn.number, excerpt(game.names[turn.seat])));
      flush_output();
      any_solved = true;
    } catch (const Refusal& refusal) {
      obstacle = fmt::format("in turn {}, {}", turn.number, refusal.what());
    }
  }
  if (!any_solved)
    throw std::runtime_error(fmt::format("{}: no endgame to solve: {}", options.file, obstacle));
}

}  // namespace

void add_solve(CLI::App& app) {
  const auto options = std::make_shared<SearchOptions>();
  CLI::App& command =
      *app.add_subcommand("solve", "Find best play in a Scrabble game's endgame, or in positions");
  options->add_to(command, std::chrono::seconds(10));
  options->library.add_without_leaves_to(command);
  command.callback([options] {
    InputLines input(options->file);
    if (!holds_game(input.peek())) return solve_lines(input, *options);
    solve_game(read_recorded_game(input.whole(largest_record_mib), *options), *options);
  });
}

}  // namespace gridhall::cli
