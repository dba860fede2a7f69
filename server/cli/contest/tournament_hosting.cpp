#include <fmt/format.h>
#include <unistd.h>

#include <list>
#include <thread>

#include "engine/files.hpp"
#include "engine/names.hpp"
#include "engine/text.hpp"
#include "server/cli/contest/local_entrant.hpp"
#include "server/cli/contest/roster.hpp"
#include "server/cli/contest/tournament_options.hpp"
#include "server/cli/options/option_checks.hpp"
#include "server/cli/remote/own_server.hpp"
#include "server/cli/terminal/csv.hpp"
#include "server/cli/terminal/output.hpp"
#include "server/cli/terminal/output_folder.hpp"
#include "server/client/interrupt.hpp"

namespace gridhall::cli {
namespace {

/// A new tournament, checked as far as it can be without a server.
struct Blueprint {
  explicit Blueprint(const TournamentOptions& options) : request(options.fields) {
    const Catalogue catalogue = options.game.catalogue();
    const GameType& type = options.game.type(catalogue);
    request.update(
        {{"cmd", "organise"}, {"game", type.name()}, {"options", options.game.options(catalogue)}});
    for (const std::string& argument : options.bots)
      bots.emplace_back(type, argument, options.limits);
    for (std::map<std::string, int> copies; Contender & bot : bots) {
      if (!bot.is_program() && !bot.has_label) continue;
      check_program(bot);
      bot.name = bot.player_name();
      if (const int copy = ++copies[fold_name(bot.name)]; copy > 1)
        bot.name = submission::fit_name(bot.name, fmt::format("#{}", copy));
      own_names.push_back(bot.name);
    }
    if (options.roster.empty()) return;
    request["closed"] = true;
    try {
      roster = read_roster(contents_of(options.roster, 1));
    } catch (const std::exception& failure) {
      throw std::runtime_error(fmt::format("{}: {}", options.roster, failure.what()));
    }
    for (const std::string& name : own_names) {
      if (std::ranges::count(roster, fold_name(name), fold_name) != 0)
        throw std::runtime_error(fmt::format("{}: {} is a bot's name", options.roster, name));
    }
  }

  /// Throws what the server would refuse on the way, before anything is made there.
  void rehearse(const TournamentOptions& options) const {
    constexpr int largest_size = 4096;
    Json trial = request;
    // That needs the organiser's own rights.
    trial.erase("top");
    trial["size"] = std::min(largest_size, std::max({static_cast<int>(bots.size() + roster.size()),
                                                     options.entrants, request.value("table", 2)}));
    for (const Contender& bot : bots) {
      if (!bot.is_program()) trial["bots"].push_back(bot.built_in.value().text);
    }
    client::Client server = options.remote.connect();
    server.rehearse(trial);
    for (const std::string& name : own_names) check_is_unclaimed(server, name);
    if (!roster.empty()) options.remote.check_can_register(roster);
  }

  Json request;
  std::vector<Contender> bots;
  /// Of the bots that the server does not name.
  std::vector<std::string> own_names;
  std::vector<std::string> roster;
};

void report_standings(TournamentDesk& desk, const TournamentOptions& options,
                      std::list<LocalEntrant>& programs) {
  desk.print_standings();
  if (options.out.empty()) return;
  for (LocalEntrant& program : programs) program.ask_to_finish();
  Conducts conducts;
  for (LocalEntrant& program : programs) conducts[program.name()] = &program.conduct();
  desk.save(options.out, conducts);
}

Hosting hosting_for(const Blueprint& blueprint, const TournamentOptions& options) {
  std::vector<std::string> names;
  for (const Contender& bot : blueprint.bots) {
    if (bot.is_program()) names.push_back(bot.name);
  }
  return {games_without_words(), GameQueue(options.threads), names, !options.out.empty()};
}

/// In the order given, since a gauntlet is the first entrant's.
std::list<LocalEntrant> enter_everyone(TournamentDesk& desk, const Blueprint& blueprint,
                                       const Remote& remote, Hosting& hosting) {
  std::list<LocalEntrant> programs;
  for (const Contender& bot : blueprint.bots) {
    if (bot.is_program()) {
      programs.emplace_back(remote, desk.entry(), bot, hosting);
    } else {
      desk.enter_bot(bot);
    }
  }
  desk.enter_roster(blueprint.roster);
  return programs;
}

/// Cancels a tournament that cannot go on, and says what is left.
void abandon(const TournamentOptions& options, const std::string& id) {
  client::forget_interrupt();
  try {
    // On a new connection, as the old one may be halfway through a request.
    Remote remote = options.remote;
    remote.retry_seconds = 0;
    client::Client server = remote.connect();
    options.identity.sign_in(remote, server, "organiser");
    server.change({{"cmd", "cancel"}, {"tournament", id}});
    complain(fmt::format("tournament {} is cancelled", id));
  } catch (const std::exception&) {
    complain(
        fmt::format("tournament {0} may still be open; to end it: gridhall tournament cancel "
                    "{0} --server {1}",
                    id, options.remote.address));
  }
  if (!options.roster.empty())
    complain("the roster's names that were registered keep their tokens, for the next try");
}

/// Opens it and enters everyone, or else leaves no tournament open.
std::list<LocalEntrant> open_tournament(TournamentDesk& desk, const Blueprint& blueprint,
                                        const TournamentOptions& options, Hosting& hosting) {
  try {
    desk.organise(blueprint.request);
    return enter_everyone(desk, blueprint, options.remote, hosting);
  } catch (const std::exception&) {
    if (!desk.id().empty()) abandon(options, desk.id());
    throw;
  }
}

/// A room may still be reading the page. A script, which has no terminal, is not kept waiting.
void keep_serving_at_a_terminal() {
  if (isatty(STDOUT_FILENO) == 0) return;
  print_lines("The standings and games stay up in the browser until you press Ctrl-C.\n");
  while (!client::is_interrupted()) std::this_thread::sleep_for(client::longest_wait);
  client::forget_interrupt();
}

void run_tournament(TournamentOptions& options) {
  const Blueprint blueprint(options);
  if (!options.out.empty()) check_results_folder(options.out, "tournament");
  std::optional<OwnServer> own_server;
  if (options.serve) {
    const net::Destination wanted = options.remote.destination();
    std::vector<std::string> flags{"--bind", wanted.host == "localhost" ? "127.0.0.1" : wanted.host,
                                   "--port", wanted.port};
    for (const std::string& path : options.game.rules().paths()) flags.push_back("--rules=" + path);
    own_server.emplace(flags);
    std::string& address = options.remote.address;
    address = address.substr(0, address.rfind(':')) + ':' + own_server->port();
  }

  blueprint.rehearse(options);
  TournamentDesk desk = options.desk();
  Hosting hosting = hosting_for(blueprint, options);
  std::list<LocalEntrant> programs = open_tournament(desk, blueprint, options, hosting);
  if (own_server && !options.json) {
    print_lines(fmt::format("In a browser: {}#/tournament/{}\n", own_server->page(), desk.id()));
  }
  std::optional<Duration> patience;
  if (options.wait_seconds)
    patience = Duration(static_cast<std::int64_t>(*options.wait_seconds * 1000));
  bool can_go_on_alone = false;
  try {
    desk.wait_for_entrants(std::max(options.entrants, options.fields.value("table", 2)), patience);
    desk.order("start", programs.empty() ? Json::object() : Json{{"self_timed", hosting.names}});
    can_go_on_alone = !own_server && programs.empty();
    desk.follow();
  } catch (const client::Interrupted&) {
    if (can_go_on_alone) {
      complain(fmt::format("it goes on; to see it: gridhall tournament watch {} --server {}",
                           desk.id(), options.remote.address));
      throw;
    }
    client::forget_interrupt();
    // On a new connection, as the old one may be halfway through a request.
    TournamentDesk again(options.remote, options.identity, desk.id(), options.json);
    again.order("cancel");
    report_standings(again, options, programs);
    throw;
  } catch (const std::exception&) {
    if (!can_go_on_alone) abandon(options, desk.id());
    throw;
  }
  report_standings(desk, options, programs);
  if (own_server && !options.json) keep_serving_at_a_terminal();
}

void create_tournament(TournamentOptions& options) {
  const Blueprint blueprint(options);
  if (std::ranges::any_of(blueprint.bots, &Contender::is_program))
    throw CLI::ValidationError("exec: and sandbox: bots need run, which stays to run them");
  blueprint.rehearse(options);
  TournamentDesk desk = options.desk();
  Hosting nobody = hosting_for(blueprint, options);
  open_tournament(desk, blueprint, options, nobody);
}

void add_design_options(CLI::App& command, TournamentOptions& options) {
  Json& fields = options.fields;
  command.add_option(
      "bots", options.bots,
      "Built-in bots to enter and, with run, sandbox:PATH or 'exec:COMMAND'; LABEL= names any");
  command
      .add_option("--roster", options.roster,
                  "Register and enter the names in this list or CSV, and print their tokens")
      ->type_name("FILE");
  options.game.add_to(command);
  add_field<std::string>(command, "--format", fields, "format",
                         "round_robin (the default), gauntlet, swiss or knockout");
  add_field<std::string>(command, "--title", fields, "name", "Its name");
  add_field<int>(command, "--table", fields, "table", "Seats in each game (2)");
  add_field<int>(command, "--rounds", fields, "rounds",
                 "A Swiss's rounds, or else how often to go through");
  command.add_flag_callback(
      "--paired", [&fields] { fields["paired"] = true; },
      "Play each deal once from each seat, unrated");
  command.add_flag_callback(
      "--closed", [&fields] { fields["closed"] = true; },
      "Entering needs a code, as it does with --roster");
  command.add_flag_callback(
      "--hold", [&fields] { fields["hold"] = true; },
      "Each round, and the end, waits for a director");
  add_field<int>(command, "--king-of-the-hill", fields, "king_of_the_hill",
                 "How many of a Swiss's last rounds pair first with second, and so on");
  add_field<int>(command, "--games", fields, "games",
                 "A knockout's matches are the best of so many (1)");
  add_field<std::string>(
      command, "--seeding", fields, "seeding",
      "A knockout's: rating (the default), entry, or a tournament that has ended");
  add_field<int>(command, "--top", fields, "top", "Enter so many of that tournament's best");
}

}  // namespace

void add_hosting_actions(CLI::App& parent, const SharedTournamentOptions& options) {
  CLI::App& run = *parent.add_subcommand(
      "run", "Create it, wait for the entrants, start it and watch it to the end");
  add_shared_options(run, options, run_tournament);
  add_out_option(run, *options);
  add_design_options(run, *options);
  run.add_option("--entrants", options->entrants, "Wait until there are this many, bots included")
      ->type_name("N");
  run.add_option("--wait-seconds", options->wait_seconds,
                 "Then start without those who are not connected")
      ->check(between(0.0, 1e7));
  add_threads_option(run, options->threads, "How many games its programs play at once");
  add_limit_options(run, options->limits);
  run.add_flag("--serve", options->serve, "Also run the server, at the address of --server");

  CLI::App& create = *parent.add_subcommand("create", "Open it for entries");
  add_shared_options(create, options, create_tournament);
  add_design_options(create, *options);
}

}  // namespace gridhall::cli
