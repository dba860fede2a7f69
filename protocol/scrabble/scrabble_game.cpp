#include "protocol/scrabble/scrabble_game.hpp"

#include "engine/scrabble/bots.hpp"
#include "engine/scrabble/errors.hpp"
#include "engine/scrabble/notation.hpp"
#include "protocol/command/errors.hpp"
#include "protocol/scrabble/events.hpp"
#include "protocol/scrabble/review.hpp"
#include "protocol/scrabble/state_view.hpp"
#include "protocol/scrabble/stored/options.hpp"
#include "protocol/scrabble/stored/stored_form.hpp"

namespace gridhall::scrabble {
namespace {

Request request_for(const Move& move, const Alphabet& alphabet) {
  if (const auto* play = std::get_if<Play>(&move)) {
    return {"play", {{"at", write_at(*play)}, {"word", write_word(*play, alphabet)}}};
  }
  if (const auto* exchange = std::get_if<Exchange>(&move)) {
    return {"exchange", {{"tiles", alphabet.spell_tiles(exchange->tiles)}}};
  }
  return {std::holds_alternative<Challenge>(move) ? "challenge" : "pass"};
}

}  // namespace

Members ScrabbleGame::options() const {
  Members options = options_of(game_.rules(), static_cast<int>(game_.state().players.size()));
  options.add("hints", setup_.hints);
  return options;
}

Opening ScrabbleGame::opening() const { return describe_start(game_, setup_.given); }

std::optional<Json> ScrabbleGame::ending() const { return describe_ending(game_); }

MoveResult ScrabbleGame::move(Seat seat, const Request& request) {
  check_not_over();
  MoveResult result;
  if (request.fields.value("dry_run", false)) {
    check_hints_allowed("dry_run");
    result.reply = describe_play(game_.check(requested_play(request)), game_.state().board,
                                 game_.rules().alphabet());
    result.reply.add("dry_run", true);
  } else {
    result = make_move(request);
    setup_.given.reset();
  }
  result.reply.add("rack", rack_text(game_, seat));
  return result;
}

Play ScrabbleGame::requested_play(const Request& request) const {
  for (const char* name : {"at", "word"}) {
    if (!request.fields.contains(name)) {
      reject("the field \"{}\" is missing: a play needs \"at\" and \"word\", or \"bot\"", name);
    }
  }
  const GameState& state = game_.state();
  return read_play(request.fields["at"].get<std::string>(),
                   request.fields["word"].get<std::string>(), state.board, game_.rules(),
                   state.players[state.to_move].rack,
                   request.typed ? LowerCase::letters : LowerCase::blanks_if_held);
}

MoveResult ScrabbleGame::make_move(const Request& request) {
  const Alphabet& alphabet = game_.rules().alphabet();
  if (request.command == "play") return make_play(game_, requested_play(request));
  if (request.command == "exchange") {
    return make_exchange(game_, read_rack(request.fields.at("tiles").get<std::string>(), alphabet));
  }
  if (request.command == "challenge") {
    std::vector<std::string> phonies;
    for (const Word& word : game_.phonies()) phonies.push_back(alphabet.spell_word(word));
    return make_challenge(game_, phonies);
  }
  if (request.command == "pass") return make_pass(game_);
  refuse(error::wrong_game, "{} is not a move in Scrabble", request.command);
}

Json ScrabbleGame::withdraw(Seat seat) { return make_withdrawal(game_, seat); }

std::optional<Request> ScrabbleGame::default_move() const {
  // A play that went out stands unless it is challenged.
  return game_.must_answer() ? std::optional(Request{"pass"}) : std::nullopt;
}

GameView ScrabbleGame::view(std::optional<Seat> viewer, const Json& /*page*/) const {
  if (equipment_.empty()) equipment_ = describe_equipment(game_.rules());
  return describe_state(game_, viewer, equipment_);
}

Job<Members> ScrabbleGame::ask(std::optional<Seat> asker, const Request& request) const {
  if (request.command != "moves") return lookups_->look_up(request, game_.rules().lexicon);
  check_hints_allowed("moves");
  check_not_over();
  if (!asker) refuse(error::not_seated, "moves needs a rack, and you hold none in this game");
  return lookups_->list_plays(request, game_, *asker);
}

Search<Request> ScrabbleGame::think(const std::string& bot, const Seed& seed, bool as_hint) const {
  if (as_hint) check_hints_allowed("a bot's move");
  check_not_over();
  return [choose = find_bot(bot).choose, view = bot_view(), seed](Budget budget) {
    Random random(seed);
    return request_for(choose(view, random, budget), view.rules.alphabet());
  };
}

bool ScrabbleGame::is_instant(const std::string& bot) const {
  // Blanks multiply the search.
  const GameState& state = game_.state();
  return find_bot(bot).instant && state.players[state.to_move].rack.count(blank) <= 1;
}

void ScrabbleGame::play_bot(const std::string& bot, const Seed& seed, Budget budget) {
  check_not_over();
  Random random(seed);
  game_.make(find_bot(bot).choose(bot_view(), random, budget));
  setup_.given.reset();
}

Job<std::vector<Search<Json>>> ScrabbleGame::analyse(const Request& request, int turn,
                                                     const Job<Json>& record) const {
  constexpr int typed_moves_in_review = 3;
  const auto only_turn = optional_at<int>(request.fields, "turn");
  const bool brief = request.typed && record && !only_turn;
  const int top = request.fields.value("top", brief ? typed_moves_in_review : usual_moves_listed);
  if (record) {
    return [rules = analysis_rules(), record, only_turn, top] {
      std::vector<PastTurn> turns = past_turns(record());
      if (only_turn) {
        std::erase_if(turns, [&](const PastTurn& past) { return past.number != *only_turn; });
        if (turns.empty()) reject("this game has no play, exchange or pass at turn {}", *only_turn);
      }
      return review(rules, std::move(turns), top);
    };
  }
  check_hints_allowed("analyze until it has ended");
  if (only_turn.value_or(turn) != turn)
    reject("past turns can be analyzed once the game has ended");
  if (game_.must_answer()) {
    refuse(error::illegal_move, "the last play went out: challenge it, or pass to accept it");
  }
  return [rules = analysis_rules(), now = PastTurn{turn, game_.state().to_move, game_.state()},
          top] { return review(rules, {now}, top); };
}

Rules ScrabbleGame::analysis_rules() const {
  Rules rules = game_.rules();
  if (!rules.lexicon) {
    // An ended game's word list may have been replaced by a later edition.
    rules.lexicon = lookups_->library().lexicon(rules.lexicon.name).lexicon;
    if (rules.lexicon->alphabet() != rules.alphabet()) {
      reject("the word list {} no longer has this game's letters", rules.lexicon.name);
    }
  }
  lookups_->library().equip_bots(rules);
  return rules;
}

View ScrabbleGame::bot_view() const {
  View view = game_.view();
  // The bots' tables are the host's and are not stored, so a restored or forked game has none yet.
  if (!view.rules.leaves && !view.rules.tactics) lookups_->library().equip_bots(view.rules);
  return view;
}

SavedGame ScrabbleGame::save() {
  const Alphabet& alphabet = game_.rules().alphabet();
  Members head;
  if (setup_.given) head.add("given", store_position(*setup_.given, alphabet));
  SavedGame saved{head.add("state", store_state(game_.state(), alphabet)).object()};
  // What never changes is most of the bytes, so it is a page, and is written once.
  if (!std::exchange(rules_saved_, true)) {
    saved.pages[0] = Members()
                         .add("format", format)
                         .add("options", options())
                         .add("lexicon_id", setup_.lexicon_id)
                         .add(store_equipment(game_.rules()))
                         .object();
  }
  return saved;
}

void ScrabbleGame::check_hints_allowed(std::string_view hint) const {
  if (!setup_.hints) refuse(error::forbidden, "this game has hints off, which rules out {}", hint);
}

void ScrabbleGame::check_not_over() const {
  if (!game_.to_move()) refuse(error::game_over, "the game is over");
}

}  // namespace gridhall::scrabble
