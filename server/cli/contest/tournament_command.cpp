#include "protocol/catalogue/tournament_commands.hpp"
#include "server/cli/contest/tournament_options.hpp"
#include "server/cli/options/subcommands.hpp"
#include "server/cli/remote/actions.hpp"
#include "server/cli/terminal/output_folder.hpp"

namespace gridhall::cli {
namespace {

/// Opens the desk with a request that shows whether a new name is worth claiming.
TournamentDesk desk_for(const TournamentOptions& options, const std::string& command) {
  Json rehearsal = options.fields;
  rehearsal.update({{"cmd", command}, {"tournament", options.id}});
  return options.desk(rehearsal);
}

void show_tournament(const TournamentOptions& options, bool to_the_end) {
  if (!options.out.empty()) check_can_write_in(options.out / "games");
  TournamentDesk desk = desk_for(options, "standings");
  if (to_the_end) desk.follow();
  desk.print_standings();
  if (!options.out.empty()) desk.save(options.out, {});
}

}  // namespace

void add_tournament(CLI::App& app) {
  const auto options = std::make_shared<TournamentOptions>();
  CLI::App& parent =
      *app.add_subcommand("tournament", "Run a tournament on a server")->require_subcommand(1);
  add_hosting_actions(parent, options);

  const auto add = [&](const std::string& name, const std::string& about,
                       const std::function<void(TournamentOptions&)>& act) -> CLI::App& {
    CLI::App& action = *parent.add_subcommand(name, about);
    action.add_option("id", options->id, "The tournament")->required();
    return add_shared_options(action, options, act);
  };
  const auto order = [](const std::string& command) {
    return [command](TournamentOptions& given) {
      desk_for(given, command).order(command, given.fields);
    };
  };
  const auto list = [](const std::string& command, const char* cursor) {
    return [command, cursor](TournamentOptions& given) {
      desk_for(given, command).list(command, cursor, given.fields);
    };
  };
  Json& fields = options->fields;

  CLI::App& enter = add("enter", "Enter yourself, or as a director a built-in bot", order("enter"));
  add_field<std::string>(enter, "--bot", fields, "bot", "The built-in bot");
  add_field<std::string>(enter, "--code", fields, "code", "A closed tournament's code");
  enter.add_flag_callback(
      "--late", [&fields] { fields["late"] = true; },
      "If it has started, ask a director for a place");
  add_field<int>(add("start", "Start it, or the round that it holds", order("start")), "--round",
                 fields, "round", "Refuse unless this is the round that is held");
  add_field<std::string>(
      add("withdraw", "Withdraw yourself, or as a director anyone", order("withdraw")), "--entrant",
      fields, "name", "Whom");
  add("cancel", "End it now", order("cancel"));
  for (const Command& command : director_commands()) {
    const std::string name(command.name);
    CLI::App& action = add(dashed(name), std::string(command.about), order(name));
    if (dashed(name) != name) action.alias(name);
    add_fields(action, command, fields, "tournament");
  }

  add_out_option(add("standings", "Print its standings",
                     [](TournamentOptions& given) { show_tournament(given, false); }),
                 *options);
  add_out_option(add("watch", "Print its events as they happen, and then its standings",
                     [](TournamentOptions& given) { show_tournament(given, true); }),
                 *options);
  add_field<int>(add("pairings", "Print its games and results", list("pairings", "offset")),
                 "--round", fields, "round", "Only this round's");
  add("log", "Print what its directors have done", list("log", "after"));
}

}  // namespace gridhall::cli
