#pragma once

#include "engine/monsters/game.hpp"
#include "protocol/game/game.hpp"

namespace gridhall::monsters {

inline constexpr std::size_t monsters_in_a_reply = Rules::most_monsters;

/// The engine's game behind requests and JSON.
class HostedGame final : public gridhall::Game {
 public:
  enum class Origin { fresh, restored };

  /// `page_size` is the most `moves` in one reply.
  HostedGame(monsters::Game game, Origin origin, int page_size);

  const monsters::Game& engine() const { return game_; }

  Members options() const override;
  Opening opening() const override;
  bool has_turns() const override { return game_.rules().turns; }
  void add_seat() override { game_.add_seat(); }
  std::optional<Seat> to_move() const override { return game_.to_move(); }
  std::vector<Standing> standings() const override { return game_.standings(); }
  std::optional<Json> ending() const override;
  MoveResult move(Seat seat, const Request& request) override;
  Json withdraw(Seat seat) override;
  GameView view(std::optional<Seat> viewer, const Json& page) const override;
  Job<Members> ask(std::optional<Seat> asker, const Request& request) const override;
  Search<Request> think(const std::string& bot, const Seed& seed, bool as_hint) const override;
  SavedGame save() override;
  Footprint footprint() const override;
  bool grows_with(const Request& request) const override;

 private:
  Members dry_run(Seat seat, const Request& request) const;
  void place(Seat seat, const Json& fields, MoveResult& move);
  void attack(Seat seat, const Json& fields, MoveResult& move);
  Items listed(const std::vector<Monster>& monsters) const;
  void touch(Spot spot_or_index);

  monsters::Game game_;
  int page_size_;
  /// In order.
  std::vector<Spot> changed_pages_;
};

}  // namespace gridhall::monsters
