#include "protocol/command/errors.hpp"
#include "server/core/contests/pairing/rounds.hpp"
#include "server/core/contests/tournaments/acts.hpp"

namespace gridhall::acts {
namespace {

using contest::Fixture;
using contest::Format;

/// The oldest makes way, so that strangers cannot shut the door.
template <typename Item>
void add_to_waiting_list(std::vector<Item>& list, Item item) {
  constexpr std::size_t longest = 64;
  if (list.size() == longest) list.erase(list.begin());
  list.push_back(std::move(item));
}

void add_to_schedule(Tournament& tournament, const std::vector<contest::Sitting>& sittings) {
  tournament.note_new_fixtures(
      reschedule(tournament.fixtures, tournament.first_after(tournament.round), sittings).value());
}

/// After someone has come in, or back.
void note_larger_field(Tournament& tournament) {
  tournament.steered = true;
  tournament.redraw_due = true;
  if (tournament.plan.format != Format::knockout || is_committed_from(tournament, 0)) return;
  tournament.plan.seeds.clear();
  undraw(tournament, 0);
}

Act bring_back(Tournament& tournament, int number) {
  Entrant& entrant = tournament.entrants[number];
  const std::string& name = entrant.seat.name;
  if (!entrant.withdrawn && !entrant.absent) forbid(name + " is already in the tournament");
  const bool asked = std::erase_if(tournament.applicants, [&](const Entrant& applicant) {
                       return applicant.seat.player == entrant.seat.player;
                     }) != 0;
  if (entrant.withdrawn) entrant.drafted = !asked && entrant.seat.bot.empty();
  entrant.withdrawn = entrant.absent = false;
  note_larger_field(tournament);
  return {"admit", fmt::format("brings {} back", name), {{"name", name}}};
}

/// The numbers of the entrant's fixtures in the round that waits. Refuses if there is no such
/// round, or if one of them has a result.
std::vector<int> next_fixtures_of(const Tournament& tournament, int entrant) {
  check_under_way(tournament);
  if (!tournament.has_next_round())
    forbid("no round is drawn and waiting; with hold, the next one waits once this one ends");
  const std::string& name = tournament.entrants[entrant].seat.name;
  std::vector<int> numbers;
  for (int number = tournament.first_after(tournament.round);
       number < std::ssize(tournament.fixtures); ++number) {
    const Fixture& fixture = tournament.fixtures[number];
    if (fixture.round > tournament.round + 1) break;
    if (std::ranges::count(fixture.table, entrant) == 0) continue;
    if (fixture.settled())
      forbid(fmt::format("{}'s game {} already has a result; replay removes it", name, number + 1));
    numbers.push_back(number);
  }
  return numbers;
}

contest::Table with_swap(contest::Table table, int one, int other) {
  for (int& entrant : table) entrant = entrant == one ? other : entrant == other ? one : entrant;
  return table;
}

/// So that everyone still has the same games: those that a swap makes come from later rounds, and
/// those that it breaks up go there.
void trade_with_later_rounds(Tournament& tournament, const std::set<int>& numbers, int one,
                             int other) {
  std::vector<contest::Sitting> put_off;
  contest::Round brought_forward;
  for (std::set<int> deals; const int number : numbers) {
    const Fixture& fixture = tournament.fixtures[number];
    contest::Table table = with_swap(fixture.table, one, other);
    if (fixture.is_bye() || !deals.insert(fixture.deal).second ||
        std::ranges::is_permutation(table, fixture.table))
      continue;
    put_off.push_back(contest::sitting_of(fixture.table, tournament.plan.legs()));
    brought_forward.push_back(std::move(table));
  }
  if (put_off.empty()) return;
  const std::optional<int> changed = reschedule(
      tournament.fixtures, tournament.first_after(tournament.round + 1), put_off, brought_forward);
  if (!changed)
    forbid(
        "here a swap only changes the order of games, and it would need one that has been played "
        "or cannot be moved");
  tournament.note_new_fixtures(*changed);
}

std::string sits_out(const Tournament& tournament, int entrant) {
  return fmt::format("{} has no game in round {}", tournament.entrants[entrant].seat.name,
                     tournament.round + 1);
}

}  // namespace

void check_takes_latecomers(const Tournament& tournament) {
  constexpr std::int64_t most_games_added = 1'000;
  const contest::Plan& plan = tournament.plan;
  const int entrants = static_cast<int>(tournament.entrants.size());
  check_under_way(tournament);
  if (plan.format == Format::knockout && is_committed_from(tournament, 0))
    forbid("a knockout takes no new entrant once its first round has begun");
  const int in_a_cycle = plan.format == Format::gauntlet ? plan.seats - 1 : entrants;
  if (plan.is_scheduled() &&
      std::int64_t{in_a_cycle} * plan.rounds_for(entrants) * plan.legs() > most_games_added) {
    throw Refusal(error::limit_reached,
                  fmt::format("a late entrant may add {} games at most", most_games_added));
  }
}

void apply(Tournament& tournament, Entrant applicant) {
  std::erase_if(tournament.applicants,
                [&](const Entrant& each) { return each.seat.player == applicant.seat.player; });
  add_to_waiting_list(tournament.applicants, std::move(applicant));
}

Act admit(Tournament& tournament, Entrant latecomer) {
  check_takes_latecomers(tournament);
  contest::Plan& plan = tournament.plan;
  const int before = static_cast<int>(tournament.entrants.size());
  // Or a larger field could lengthen the evening.
  if (plan.format == Format::swiss) plan.rounds = plan.rounds_for(before);
  std::erase(tournament.expected, latecomer.folded_name);
  std::erase_if(tournament.applicants, [&](const Entrant& each) {
    return each.folded_name == latecomer.folded_name || each.seat.player == latecomer.seat.player;
  });
  const std::string name = tournament.entrants.emplace_back(std::move(latecomer)).seat.name;
  if (plan.is_scheduled() && !tournament.fixtures.empty())
    add_to_schedule(tournament, latecomers_sittings(plan, before + 1));
  note_larger_field(tournament);
  return {"admit", fmt::format("admits {} as a late entrant", name), {{"name", name}}};
}

Act admit_by_name(Tournament& tournament, const std::string& name) {
  // A director may know before the start that someone will be late.
  const bool has_started = tournament.status != Status::waiting;
  if (has_started) check_under_way(tournament);
  const std::string wanted = fold_name(name);
  const auto applicant = std::ranges::find(tournament.applicants, wanted, &Entrant::folded_name);
  const bool has_applied = applicant != tournament.applicants.end();
  const Entrant* known = has_applied ? tournament.entrant_of(applicant->seat.player) : nullptr;
  if (known == nullptr) known = tournament.entrant_named(name);
  if (known != nullptr) return bring_back(tournament, tournament.number_of(*known));
  if (has_applied) return admit(tournament, *applicant);

  if (has_started) check_takes_latecomers(tournament);
  std::erase(tournament.expected, wanted);
  add_to_waiting_list(tournament.expected, wanted);
  return {"admit",
          fmt::format("keeps a place for {}, who is in once they enter {}", name, tournament.id),
          {{"name", name}, {"expected", true}}};
}

Act swap_places(Tournament& tournament, int one, int other) {
  if (one == other) throw Refusal(error::bad_request, "a swap needs two different entrants");
  std::set<int> numbers;
  for (const int entrant : {one, other}) {
    const std::vector<int> own = next_fixtures_of(tournament, entrant);
    // Someone who sits out can take another's place, but a knockout's losers cannot.
    if (own.empty()) check_not_withdrawn(tournament.entrants[entrant]);
    if (own.empty() && !tournament.plan.is_scheduled()) forbid(sits_out(tournament, entrant));
    numbers.insert(own.begin(), own.end());
  }
  if (numbers.empty()) forbid(sits_out(tournament, one));
  if (tournament.plan.is_scheduled()) trade_with_later_rounds(tournament, numbers, one, other);
  for (const int number : numbers) {
    Fixture& fixture = pin(tournament, number);
    fixture.table = with_swap(fixture.table, one, other);
  }
  const std::vector names{tournament.entrants[one].seat.name, tournament.entrants[other].seat.name};
  return {"swap",
          fmt::format("swaps {} and {} in round {}", names[0], names[1], tournament.round + 1),
          {{"names", names}, {"round", tournament.round + 1}}};
}

Act give_bye(Tournament& tournament, int entrant, std::optional<double> points) {
  const contest::Plan& plan = tournament.plan;
  if (plan.format == Format::knockout)
    forbid("a knockout's byes follow from its seeding; swap with someone who has one");
  const std::vector<int> numbers = next_fixtures_of(tournament, entrant);
  check_not_withdrawn(tournament.entrants[entrant]);
  if (numbers.empty()) forbid(sits_out(tournament, entrant));

  const Fixture game = tournament.fixtures[numbers.front()];
  // Where the game is only put off, the bye need not make up for it.
  const double worth = points.value_or(plan.is_scheduled() ? 0 : 1);
  for (const int number : numbers) {
    pin(tournament, number) = {
        .round = game.round, .table = {entrant}, .deal = game.deal, .worth = worth, .pinned = true};
  }
  const bool puts_off = plan.is_scheduled() && !game.is_bye();
  if (puts_off) add_to_schedule(tournament, {contest::sitting_of(game.table, plan.legs())});
  tournament.redraw_due = true;
  const std::string& name = tournament.entrants[entrant].seat.name;
  return {"bye",
          fmt::format("gives {} a bye worth {:g} in round {}{}", name, worth, game.round,
                      puts_off ? ", and puts their game off" : ""),
          {{"name", name}, {"round", game.round}, {"worth", worth}}};
}

Act take_back_bye(Tournament& tournament, int entrant) {
  if (tournament.plan.format != Format::swiss) forbid("only a Swiss can be paired again");
  const std::vector<int> numbers = next_fixtures_of(tournament, entrant);
  const std::string& name = tournament.entrants[entrant].seat.name;
  const Fixture* first = numbers.empty() ? nullptr : &tournament.fixtures[numbers.front()];
  if (first == nullptr || !first->is_bye() || !first->pinned)
    forbid(fmt::format("{} was given no bye in round {}", name, tournament.round + 1));
  for (const int number : numbers) pin(tournament, number).pinned = false;
  tournament.redraw_due = true;
  return {"bye",
          fmt::format("takes back {}'s bye in round {}", name, tournament.round + 1),
          {{"name", name}, {"round", tournament.round + 1}, {"off", true}}};
}

Act plan(Tournament& tournament, int rounds, int hill_rounds) {
  if (tournament.plan.format != Format::swiss) forbid("only a Swiss's rounds can be planned again");
  if (hill_rounds > rounds)
    throw Refusal(error::bad_request, R"("king_of_the_hill" cannot be more than "rounds")");
  if (is_committed_from(tournament, tournament.first_after(rounds)))
    forbid(fmt::format("round {} has already begun, or has a result", rounds + 1));
  tournament.plan.rounds = rounds;
  tournament.plan.hill_rounds = hill_rounds;
  tournament.redraw_due = true;
  return {"plan",
          fmt::format(
              "plans {} round{}{}", rounds, rounds == 1 ? "" : "s",
              hill_rounds == 0 ? "" : fmt::format(", the last {} king of the hill", hill_rounds)),
          {{"rounds", rounds}, {"king_of_the_hill", hill_rounds}}};
}

}  // namespace gridhall::acts
