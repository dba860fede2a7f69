#pragma once

#include "server/core/contests/stewarding/announcer.hpp"
#include "server/core/contests/stewarding/game_orders.hpp"
#include "server/core/contests/tournaments/acts.hpp"
#include "server/core/contests/tournaments/tournament_record.hpp"
#include "server/core/contests/tournaments/tournament_view.hpp"
#include "server/core/journal/serials.hpp"

namespace gridhall {

/// In the log, in place of a director's name.
inline const std::string an_operator = "An operator";

/// This node's unfinished tournaments, and any that has ended and is yet to be saved. Every change
/// to one is made here, and is stored and announced.
class Tournaments {
 public:
  Tournaments(Runtime& runtime, Journal& journal, Announcer& announcer, GameOrders& orders)
      : runtime_(runtime), journal_(journal), announcer_(announcer), orders_(orders) {}

  const std::map<std::string, Tournament>& all() const { return all_; }

  /// Null if it is not here.
  const Tournament* find(const std::string& id) const {
    const auto found = all_.find(id);
    return found == all_.end() ? nullptr : &found->second;
  }

  /// Refuses if the tournament, which may be new, would pass a limit with so many entrants.
  void check_fits(const Tournament& tournament, PlayerId organiser, std::int64_t entrants,
                  std::int64_t own_elsewhere = 0) const {
    const Settings& limits = runtime_.settings;
    limits.entrants.check(entrants);
    const std::int64_t games = tournament.plan.most_games(static_cast<int>(entrants));
    limits.tournament_games.check(games);

    std::int64_t all_games = games;
    std::int64_t own_games = games;
    std::int64_t own = 1;
    for (const auto& [id, other] : all_) {
      if (id == tournament.id) continue;
      const std::int64_t planned = other.plan.most_games(static_cast<int>(other.entrants.size()));
      all_games += planned;
      own_games += other.organiser == organiser ? planned : 0;
      own += other.organiser == organiser ? 1 : 0;
    }
    constexpr std::int64_t small_tournament = 200;
    limits.all_tournament_games.check_shared(all_games, small_tournament,
                                             [&] { return own_games; });
    if (!tournament.id.empty()) return;
    limits.tournaments.check_shared(std::ssize(all_) + 1, 1, [&] { return own; });
    limits.player_tournaments.check(own + own_elsewhere);
  }

  // None of these refuses, and all but `add` may send events, so a reply must come first.

  const Tournament& add(Tournament tournament) {
    const std::string id = tournament.id;
    start_if_full(all_[id] = std::move(tournament));
    return edit(id);
  }

  void enter(const std::string& id, Entrant entrant) {
    Tournament& tournament = edit(id);
    const std::string& name = tournament.entrants.emplace_back(std::move(entrant)).seat.name;
    start_if_full(tournament);
    announcer_.announce(tournament, "entered", {{"name", name}});
  }

  /// An entrant says `enter` again. That puts off the expiry of one that has not started.
  void confirm(const std::string& id, const Entrant& entrant) {
    Tournament& tournament = edit(id);
    tournament.entrants[tournament.number_of(entrant)].drafted = false;
  }

  /// A latecomer asks for a place.
  void apply(const std::string& id, const Entrant& applicant) {
    Tournament& tournament = edit(id);
    acts::apply(tournament, applicant);
    announcer_.announce(tournament, "applied", {{"name", applicant.seat.name}});
  }

  void drop_application(const std::string& id, const Entrant& applicant, const std::string& by) {
    Tournament& tournament = edit(id);
    announce_withdrawal(tournament, applicant.seat.name, by);
    tournament.applicants.erase(tournament.applicants.begin() +
                                (&applicant - tournament.applicants.data()));
  }

  /// Takes the entrant out of the games to come. Before the start, it is erased.
  void withdraw(const std::string& id, const Entrant& entrant, const std::string& by) {
    Tournament& tournament = edit(id);
    const auto place = tournament.entrants.begin() + tournament.number_of(entrant);
    const std::string& name = entrant.seat.name;
    place->withdrawn = tournament.redraw_due = true;
    announce_withdrawal(tournament, name, by);
    if (tournament.status == Status::waiting) return void(tournament.entrants.erase(place));
    log(id, by, {"withdraw", by == name ? "withdraws" : "withdraws " + name, {{"name", name}}});
  }

  void cancel(const std::string& id, const std::string& by) {
    log(id, by, {"cancel", "cancels the tournament"});
    end(id, "cancelled");
  }

  /// The same for a player in every tournament.
  void expel(PlayerId player) {
    for (const auto& [id, tournament] : all_) {
      if (tournament.awaits(player)) withdraw(id, *tournament.entrant_of(player), an_operator);
    }
  }

  /// Gives a guest's entries their new name, unless another entrant has it.
  void rename(const PlayerRow& player) {
    // Each is stored whole, so one request must not change many.
    int most_left = 10;
    for (auto& [id, tournament] : all_) {
      if (!journal_.writable() || !tournament.awaits(player.id)) continue;
      if (most_left-- == 0) return;
      Entrant& own = *std::ranges::find(tournament.entrants, player.id,
                                        [](const Entrant& each) { return each.seat.player; });
      const Entrant* namesake = tournament.entrant_named(player.name);
      if (own.seat.registered || own.seat.is_named_as(player) ||
          (namesake != nullptr && namesake != &own))
        continue;
      own.seat.name = player.name;
      own.seat.registered = player.registered;
      own.folded_name = fold_name(player.name);
      edit(id);
    }
  }

  /// Games under way are stopped, and count for nothing.
  void end(const std::string& id, std::string_view reason) {
    Tournament& tournament = edit(id);
    tournament.status = Status::ended;
    tournament.reason = reason;
    tournament.paused = false;
    orders_.stop(tournament);
    announcer_.announce(tournament, "tournament_ended", standings_of(tournament));
  }

  void take_in(const TournamentRow& row) {
    Tournament& tournament = all_[row.id] = read_tournament(row);
    tournament.changed = runtime_.time.now();
    if (!tournament.steered) return;
    tournament.next_reminder = tournament.changed;
    runtime_.time.wake_by(tournament.changed);
  }

  /// One that has ended, for a correction. It leaves again with the next batch.
  const Tournament& reopen(Tournament ended) {
    const std::string id = ended.id;
    all_[id] = std::move(ended);
    return edit(id);
  }

  /// Forgets one that is saved, and returns whether it was here.
  bool release(const std::string& id) { return all_.erase(id) != 0; }

  void seal(Batch& batch) {
    constexpr std::size_t scheduled_in_a_round = 500;
    const std::size_t most = 1 + scheduled_in_a_round / std::max<std::size_t>(unsaved_.size(), 1);
    for (const std::string& id : std::exchange(unsaved_, {})) {
      Tournament& tournament = all_.at(id);
      const bool was_saving_schedule = tournament.is_saving_schedule;
      batch.tournaments.push_back(save_tournament(tournament, runtime_.host.now(), most));
      if (tournament.status == Status::ended) {
        all_.erase(id);
      } else if (was_saving_schedule) {
        journal_.after_commit([this, id] {
          if (all_.contains(id)) edit(id);
        });
      }
    }
  }

  void clear() {
    all_.clear();
    unsaved_.clear();
  }

 private:
  static void start_if_full(Tournament& tournament) {
    if (tournament.size != 0 && std::ssize(tournament.entrants) >= tournament.size)
      tournament.status = Status::playing;
  }

  void announce_withdrawal(const Tournament& tournament, const std::string& name,
                           const std::string& by) {
    Json fields{{"name", name}};
    if (by != name) fields["by"] = by;
    announcer_.announce(tournament, "withdrew", fields);
  }

  friend class Steward;

  /// Marks it for saving, and has it looked at again.
  Tournament& edit(const std::string& id) {
    Tournament& tournament = all_.at(id);
    tournament.changed = runtime_.time.now();
    tournament.at_rest = false;
    unsaved_.insert(id);
    journal_.schedule();
    runtime_.time.wake_by(tournament.changed);
    return tournament;
  }

  /// Returns the new entry.
  Json log(const std::string& id, const std::string& by, const acts::Act& act) {
    Tournament& tournament = edit(id);
    Json entry{{"number", ++tournament.acts},
               {"at_ms", runtime_.host.now().time_since_epoch().count()},
               {"by", by},
               {"act", act.name},
               {"message", fmt::format("{} {}{}", by, act.deed, act.quotes ? "" : ".")}};
    entry.update(act.fields);
    tournament.unsaved_acts[tournament.acts] = to_line(entry);
    return entry;
  }

  Runtime& runtime_;
  Journal& journal_;
  Announcer& announcer_;
  GameOrders& orders_;
  std::map<std::string, Tournament> all_;
  std::set<std::string> unsaved_;
};

}  // namespace gridhall
