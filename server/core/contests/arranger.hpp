#pragma once

#include "protocol/catalogue/options.hpp"
#include "server/core/bots/thinking.hpp"
#include "server/core/contests/terms.hpp"
#include "server/core/sessions/referee.hpp"
#include "server/core/table/new_session.hpp"

namespace gridhall {

inline std::string rated_name(const SeatRecord& seat) {
  return seat.bot.empty() ? seat.name : "bot:" + seat.bot;
}

/// Starts the games that seeks and tournaments call for, and has those that count rated.
class Arranger {
 public:
  Arranger(Runtime& runtime, Journal& journal, Connections& connections, Sessions& sessions,
           Referee& referee, Ownership& ownership)
      : runtime_(runtime),
        journal_(journal),
        connections_(connections),
        sessions_(sessions),
        ownership_(ownership) {
    referee.on_end([this](const Session& ended) { rate(ended); });
  }

  /// Starts a game with every seat taken, or refuses because of a limit. It is rated if its terms
  /// and players allow, unless it has a `shared_seed`. The caller publishes it.
  Session& start_game(const Terms& terms, std::vector<SeatRecord> seats, PlayerId creator,
                      const std::optional<Seed>& shared_seed) {
    const GameType& type = runtime_.catalogue.game(terms.game);
    const CheckedOptions options(type, terms.options);
    const Seed seed = shared_seed ? *shared_seed : runtime_.secrets.seed();
    std::unique_ptr<Game> game = type.create(options.game, static_cast<int>(seats.size()), seed);
    for (SeatRecord& seat : seats) seat.taken = runtime_.host.now();

    SessionRecord record = record_for(type, *game, options, std::move(seats), seed);
    sessions_.check_room_for(record, creator);
    record.creator = creator;
    record.seeded = shared_seed.has_value();
    if (can_be_rated(record, type, terms.options))
      record.rate_in(pool_of(type, terms.options, terms.seats));

    Session& session = sessions_.create(std::move(record), std::move(game));
    const std::vector<PlayerId> players = players_seated_in(session.record);
    for (const PlayerId player : players) {
      journal_.batch().seats.push_back({player, session.record.id});
      connections_.make_current(player, session.record.id);
    }
    if (!players.empty()) ownership_.seated(session, players, true);
    return session;
  }

  bool can_be_rated(const SessionRecord& record, const GameType& type, const Json& options) const {
    // A shorter clock is a race of networks, whose start an organiser chooses.
    const Clock& clock = record.clock;
    const bool can_be_met = clock.per_move >= Duration(250) || clock.total >= Duration(1'000);
    if (record.seeded || has_hints(type, options) || !can_be_met) return false;
    std::set<std::string> distinct;
    return std::ranges::all_of(record.seats, [&](const SeatRecord& seat) {
      return (seat.bot.empty() ? seat.registered && !seat.self_timed
                               : has_usual_strength(runtime_, type, seat.bot, record.clock)) &&
             distinct.insert(rated_name(seat)).second;
    });
  }

 private:
  void rate(const Session& ended) {
    const SessionRecord& record = ended.record;
    if (record.pool.empty()) return;
    const std::vector<Standing> standings = ended.final_standings();
    ResultRow result{record.pool, record.id, runtime_.host.now()};
    for (const Seat seat : ended.rated_seats()) {
      result.names.push_back(rated_name(record.seats[seat]));
      result.standings.push_back(standings[seat]);
    }
    journal_.batch().results.push_back(std::move(result));
  }

  Runtime& runtime_;
  Journal& journal_;
  Connections& connections_;
  Sessions& sessions_;
  Ownership& ownership_;
};

}  // namespace gridhall
