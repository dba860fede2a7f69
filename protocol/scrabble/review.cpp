#include "protocol/scrabble/review.hpp"

#include "engine/scrabble/analysis.hpp"
#include "engine/scrabble/notation.hpp"
#include "engine/scrabble/placement.hpp"
#include "protocol/scrabble/events.hpp"
#include "protocol/scrabble/replay.hpp"

namespace gridhall::scrabble {
namespace {

double in_points(Equity equity) { return static_cast<double>(equity) / one_point; }

/// Three places are more than a simulation can tell.
double as_fraction(Chance chance) {
  const Chance thousandths = (chance + certain / 2000) / (certain / 1000);
  return static_cast<double>(thousandths) / 1000;
}

Json describe_rated(const RatedMove& rated, const View& view) {
  const Alphabet& alphabet = view.rules.alphabet();
  Json row{{"move", "pass"}, {"score", 0}};
  Rack used;
  if (const auto* play = std::get_if<Play>(&rated.move)) {
    row["move"] = "play";
    row.update(describe_play(*play, view.board, alphabet).parsed());
    used = play->used();
  } else if (const auto* exchange = std::get_if<Exchange>(&rated.move)) {
    row["move"] = "exchange";
    row["tiles"] = alphabet.spell_tiles(used = exchange->tiles);
  }
  row["leave"] = alphabet.spell_tiles(view.rack.without(used));
  row["equity"] = in_points(rated.equity);
  row["win"] = as_fraction(rated.win);
  return row;
}

void add_verdict(Json& fields, const Analysis& analysis, const PastTurn& turn, const View& view) {
  RatedMove played = analysis.played.value();
  played.move = turn.played.value();
  Json& row = fields["played"] = describe_rated(played, view);
  if (const auto* play = std::get_if<Play>(&played.move)) {
    if (!phonies_formed(*play, view.board, *view.rules.lexicon).empty()) row["phony"] = true;
    if (turn.withdrawn) row["withdrawn"] = true;
  }
  const Chance top_win = analysis.best.front().win;
  fields["cost"] = {{"equity", in_points(analysis.top_equity - played.equity)},
                    {"win", as_fraction(std::max<Chance>(top_win - played.win, 0))}};
}

Json review_turn(const Rules& rules, const PastTurn& turn, int top, Budget budget) {
  Json fields{{"turn", turn.number}, {"seat", turn.seat}};
  if (!turn.obstacle.empty()) {
    fields["skipped"] = turn.obstacle;
    return fields;
  }
  const View view = Game(rules, turn.state, Seed()).view();
  Random random(Seed::from_number(turn.number));
  const Analysis analysis =
      analyse(view, turn.withdrawn ? Pass{} : turn.played, top, random, budget);

  fields["rack"] = rules.alphabet().spell_tiles(view.rack);
  Json& plays = fields["plays"] = Json::array();
  for (const RatedMove& rated : analysis.best) plays.push_back(describe_rated(rated, view));
  if (is_open_endgame(view)) fields["exact"] = analysis.exact;
  if (turn.played) add_verdict(fields, analysis, turn, view);
  return fields;
}

std::optional<Move> move_in(const Json& event, const Game& game) {
  const std::string& name = text_at(event, "event");
  if (name == "played") {
    return read_play(text_at(event, "at"), text_at(event, "word"), game.state().board,
                     game.rules());
  }
  if (name == "exchanged")
    return Exchange{read_rack(text_at(event, "tiles"), game.rules().alphabet())};
  if (name == "passed" && !game.must_answer()) return Pass{};
  return std::nullopt;
}

}  // namespace

std::vector<PastTurn> past_turns(const Json& record) {
  std::vector<PastTurn> turns;
  const auto collect = [&](const Game& game, const Json& event) {
    if (const std::optional<Move> move = move_in(event, game)) {
      turns.push_back({event.at("turn"), game.state().to_move, game.state(), move});
    } else if (event.value("withdrawn", false) && !turns.empty()) {
      turns.back().withdrawn = true;
    }
  };
  replay_record(record, Seed::from_hex(text_at(record, "seed")).value(), std::nullopt, collect);
  return turns;
}

std::vector<Search<Json>> review(const Rules& rules, std::vector<PastTurn> turns, int top) {
  std::vector<Search<Json>> searches;
  searches.reserve(turns.size());
  for (PastTurn& turn : turns) {
    searches.emplace_back([rules, turn = std::move(turn), top](Budget budget) {
      return review_turn(rules, turn, top, budget);
    });
  }
  return searches;
}

}  // namespace gridhall::scrabble
