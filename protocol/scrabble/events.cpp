#include "protocol/scrabble/events.hpp"

#include "engine/scrabble/cgp.hpp"
#include "engine/scrabble/notation.hpp"
#include "engine/scrabble/placement.hpp"
#include "protocol/scrabble/stored_form.hpp"

namespace gridhall::scrabble {
namespace {

/// With the seat that is about to move and its rack.
GameEvent begin_event(std::string name, const Game& game) {
  const Seat seat = game.state().to_move;
  return {std::move(name), {{"seat", seat}}, {{"rack", rack_text(game, seat)}}};
}

Json all_racks(const Game& game) {
  Json racks = Json::array();
  for (Seat seat = 0; seat < std::ssize(game.state().players); ++seat) {
    racks.push_back(rack_text(game, seat));
  }
  return racks;
}

}  // namespace

Json describe_play(const Play& play, const Board& board, const Alphabet& alphabet) {
  Json words = Json::array();
  for (const Word& word : words_formed(play, board)) words.push_back(alphabet.spell_word(word));
  return {{"at", write_at(play)},
          {"word", write_word(play, alphabet)},
          {"words", std::move(words)},
          {"score", play.score}};
}

std::string rack_text(const Game& game, Seat seat) {
  return game.rules().alphabet().spell_tiles(game.state().players[seat].rack);
}

GameEvent describe_start(const Game& game, const std::optional<Position>& given) {
  GameEvent event{"started", Json::object(), {{"racks", all_racks(game)}}};
  event.secrets.update(store_equipment(game.rules()).parsed());
  if (given) {
    Position shown = *given;
    for (Player& player : shown.players) player.rack = {};
    event.fields["position"] = write_cgp(shown, game.rules());
    event.secrets["given"] = store_position(*given, game.rules().alphabet()).parsed();
  }
  return event;
}

std::optional<Json> describe_ending(const Game& game) {
  const std::optional<Ending>& ending = game.state().ending;
  if (!ending) return std::nullopt;
  Json fields = store_ending(*ending);
  fields["racks"] = all_racks(game);
  return fields;
}

GameEvent make_play(Game& game, const Play& play) {
  const Alphabet& alphabet = game.rules().alphabet();
  GameEvent event = begin_event("played", game);
  // Worked out first, since going out adds the other racks to the score at once.
  const int total = game.state().players[game.state().to_move].score + play.score;
  event.secrets["drawn"] = alphabet.spell_tiles(game.play(play));
  event.fields.update(describe_play(play, game.state().board, alphabet));
  event.fields["total"] = total;
  return event;
}

GameEvent make_exchange(Game& game, const Rack& tiles) {
  const Alphabet& alphabet = game.rules().alphabet();
  GameEvent event = begin_event("exchanged", game);
  event.fields["count"] = tiles.size();
  event.secrets["tiles"] = alphabet.spell_tiles(tiles);
  event.secrets["drawn"] = alphabet.spell_tiles(game.exchange(tiles));
  return event;
}

GameEvent make_pass(Game& game) {
  GameEvent event = begin_event("passed", game);
  game.pass();
  return event;
}

GameEvent make_challenge(Game& game, const std::vector<std::string>& phonies) {
  const Alphabet& alphabet = game.rules().alphabet();
  GameEvent event = begin_event("challenged", game);
  const Ruling ruling = game.challenge(!phonies.empty());
  event.fields["against"] = ruling.seat;
  event.fields.update(describe_play(ruling.play, game.state().board, alphabet));
  event.fields.update({{"withdrawn", ruling.withdrawn},
                       {"phonies", phonies},
                       {"points", ruling.points},
                       {"turn_lost", ruling.turn_lost}});
  event.secrets["against_rack"] = rack_text(game, ruling.seat);
  event.secrets["returned"] = alphabet.spell_tiles(ruling.returned);
  return event;
}

Json make_withdrawal(Game& game, Seat seat) {
  Json secrets{{"rack", rack_text(game, seat)}};
  game.withdraw(seat);
  return secrets;
}

}  // namespace gridhall::scrabble
