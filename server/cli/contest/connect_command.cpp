#include <fmt/format.h>

#include <set>

#include "engine/text.hpp"
#include "protocol/text/text_form.hpp"
#include "server/cli/contest/invitation_terms.hpp"
#include "server/cli/contest/program_copies.hpp"
#include "server/cli/games/contender.hpp"
#include "server/cli/games/game_options.hpp"
#include "server/cli/games/games.hpp"
#include "server/cli/options/subcommands.hpp"
#include "server/cli/remote/remote.hpp"
#include "server/cli/terminal/output.hpp"
#include "server/client/interrupt.hpp"

namespace gridhall::cli {
namespace {

/// Each copy's connection hears every game, so the traffic goes by the square of this.
constexpr int most_copies = 32;

struct ConnectOptions {
  Remote remote;
  Identity identity;
  GameOptions game;
  std::vector<std::string> command;
  sandbox::Limits limits;
  std::string tournament;
  std::string session;
  std::string code;
  bool late = false;
  bool seek = false;
  bool accept = false;
  std::vector<std::string> accept_from;
  int parallel = 1;
  bool rated = false;
  /// The game's usual bot, unless one is named.
  std::optional<std::string> opponent;
  double wait_seconds = 10;
  int games = 0;
  bool json = false;

  bool accepts() const { return accept || !accept_from.empty(); }
  bool seeks() const {
    return seek || (tournament.empty() && session.empty() && identity.token.empty() && !accepts());
  }
  bool wants_more_games() const { return seeks() || accepts(); }
};

/// Keeps a program in games on a server.
class BotOnServer {
 public:
  BotOnServer(const ConnectOptions& options, const Contender& contender)
      : options_(options), contender_(contender) {}

  void run() {
    const Json greeting = sign_in();
    ProgramCopies copies({options_.remote, contender_, catalogue_, options_.parallel,
                          options_.seeks() || (options_.accepts() && options_.rated)},
                         greeting);
    say(fmt::format("Playing on {} as {}. Ctrl-C stops, and the same command carries on.\n",
                    options_.remote.address, text_at(greeting, "name")));
    if (const Json request = entry(); !request.is_null()) server_.change(request);
    if (!options_.tournament.empty()) tournaments_.insert(ascii_lower(options_.tournament));
    resume(server_.must({{"cmd", "hello"}}));
    if (options_.accepts()) say(fmt::format("Accepting invitations to {}.\n", terms_.game));
    if (!options_.wants_more_games() && games_.empty() && tournaments_.empty() && !done_)
      say("It is in no game or tournament yet, and waits. --seek would find it games.\n");
    while (!done_) {
      if (options_.accepts() && std::exchange(may_be_invited_, false)) answer_invitations();
      if (options_.seeks() && has_room() && !std::exchange(seeking_, true)) seek();
      if (const std::optional<Json> event = copies.play_next(server_)) handle(*event);
      copies.check();
    }
  }

 private:
  Json sign_in() {
    const bool has_own_name = contender_.has_label || contender_.built;
    Json greeting = options_.identity.sign_in(options_.remote, server_,
                                              has_own_name ? contender_.name : contender_.command,
                                              [this] { rehearse(); });
    if (has_own_name && greeting.at("registered") == false && options_.identity.token.empty())
      greeting = server_.change({{"cmd", "hello"}, {"name", contender_.name}});
    return greeting;
  }

  bool has_room() const {
    const auto under_way = static_cast<int>(games_.size());
    return under_way < options_.parallel &&
           (options_.games == 0 || finished_ + under_way < options_.games);
  }

  /// Oldest first. One that suits waits until there is room for it.
  void answer_invitations() {
    const Json pending = server_.must({{"cmd", "invitations"}});
    for (const Json& invitation : pending.at("received")) {
      const std::string& session = text_at(invitation, "session");
      const std::string& sender = text_at(invitation, "from");
      // A refusal of either answer means only that the invitation has ended meanwhile.
      if (const std::optional<std::string> reason = terms_.objection_to(invitation)) {
        Json request{{"cmd", "decline"}, {"session", session}};
        if (!reason->empty()) request["reason"] = *reason;
        if (server_.ask(request).at("ok") != true) continue;
        say(fmt::format("{}  Declined {} ({}).\n", session, sender,
                        reason->empty() ? "not in --accept-from" : *reason));
      } else if (has_room() && stop_seeking() &&
                 server_.ask({{"cmd", "accept"}, {"session", session}}).at("ok") == true) {
        games_.insert(session);
        say(fmt::format("{}  Accepted {}.\n", session, sender));
      }
    }
  }

  /// False if a seek has just found a game, whose `matched` is on its way.
  bool stop_seeking() {
    if (seeking_) seeking_ = server_.must({{"cmd", "unseek"}}).at("cancelled") == 0;
    return !seeking_;
  }

  /// The request to enter the tournament or join the session, or null.
  Json entry() const {
    Json request;
    if (!options_.tournament.empty()) {
      request = {{"cmd", "enter"}, {"tournament", options_.tournament}};
      if (options_.late) request["late"] = true;
    } else if (!options_.session.empty()) {
      request = {{"cmd", "join"}, {"session", options_.session}};
    }
    if (!request.is_null() && !options_.code.empty()) request["code"] = options_.code;
    return request;
  }

  void rehearse() {
    if (const Json request = entry(); !request.is_null()) server_.rehearse(request);
    if (options_.seeks()) server_.rehearse(seek_request());
  }

  /// Takes stock from a reply to `hello`, as tournaments may have ended unheard.
  void resume(const Json& greeting) {
    games_ = greeting.value("sessions", std::set<std::string>());
    const auto before =
        std::exchange(tournaments_, greeting.value("tournaments", std::set<std::string>()));
    for (const std::string& id : before) {
      if (tournaments_.contains(id)) continue;
      Json standings = server_.must({{"cmd", "standings"}, {"tournament", id}});
      // A latecomer is not in it until a director admits them.
      if (options_.late && standings.at("status") != "ended") {
        tournaments_.insert(id);
        continue;
      }
      standings["event"] = "tournament_ended";
      show(standings, "");
      done_ |= !options_.wants_more_games() &&
               (options_.tournament.empty() ? tournaments_.empty()
                                            : id == ascii_lower(options_.tournament));
    }
  }

  Json seek_request() const {
    const GameType& type = terms_.type;
    Json request{{"cmd", "seek"}, {"game", terms_.game}, {"options", terms_.options}};
    if (options_.rated && !type.traits().hints_option.empty())
      request["options"][type.traits().hints_option] = false;
    const std::string_view usual = type.traits().usual_bot;
    const std::string opponent =
        options_.opponent.value_or(std::string(usual.empty() ? "none" : usual));
    if (opponent != "none")
      request.update({{"bot", opponent}, {"wait_seconds", options_.wait_seconds}});
    return request;
  }

  void seek() {
    const Json request = seek_request();
    // A seek that was sent again during a reconnection may still stand.
    server_.must({{"cmd", "unseek"}});
    server_.must(request);
    if (!std::exchange(has_sought_, true))
      say(fmt::format("Seeking a game of {}.\n", text_at(request, "game")));
  }

  void handle(const Json& event) {
    const std::string& name = text_at(event, "event");
    const std::string session = event.value("session", "");
    may_be_invited_ |=
        name == "invited" || name == "reconnected" || name == "matched" || name == "ended";
    if (name == "reconnected") {
      seeking_ = false;
      resume(event);
    }
    if (name == "signed_out") throw std::runtime_error(text_at(event, "message"));
    if (name == "matched") seeking_ = false;
    if (name == "matched" || name == "started") games_.insert(session);
    if (name == "round") tournaments_.insert(text_at(event, "tournament"));
    if (name == "directed" && event.at("act") == "announce") show(event, "");
    if (name == "tournament_ended") resume(server_.must({{"cmd", "hello"}}));
    if (name != "ended") return;
    games_.erase(session);
    show(event, session + "  ");
    done_ |= ++finished_ == options_.games ||
             (session == ascii_lower(options_.session) && !options_.wants_more_games());
  }

  void show(const Json& event, const std::string& prefix) const {
    options_.json ? print_json(event) : say(prefix + event_text(event, catalogue_));
    flush_output();
  }

  void say(const std::string& text) const {
    if (!options_.json) print_lines(text);
  }

  const ConnectOptions& options_;
  const Contender& contender_;
  const Catalogue catalogue_ = options_.game.catalogue();
  const InvitationTerms terms_{options_.accept_from, options_.game.name(catalogue_),
                               catalogue_.game_of(options_.game.name(catalogue_)),
                               options_.game.options(catalogue_), options_.rated};
  client::Client server_ = options_.remote.connect();
  std::set<std::string> games_;
  std::set<std::string> tournaments_;
  bool may_be_invited_ = true;
  bool has_sought_ = false;
  bool seeking_ = false;
  int finished_ = 0;
  bool done_ = false;
};

}  // namespace

void add_connect(CLI::App& app) {
  const auto options = std::make_shared<ConnectOptions>();
  CLI::App& command =
      *app.add_subcommand("connect", "Put a program on a server, and keep it there");
  options->remote.add_to(command, "server");
  command
      .add_option("command", options->command,
                  "The program and its arguments, after --, or sandbox:PATH")
      ->required();
  add_limit_options(command, options->limits);
  options->identity.add_to(command);
  CLI::Option* enter =
      command.add_option("--enter", options->tournament, "Play in this tournament")
          ->type_name("ID");
  command.add_option("--join", options->session, "Play in this session")
      ->type_name("ID")
      ->excludes(enter);
  command.add_flag("--late", options->late, "If it has started, ask its director for a place")
      ->needs(enter);
  command.add_option("--code", options->code, "The code that it needs, if any");
  command.add_flag("--seek", options->seek,
                   "Seek games; the default without --enter, --join, --token and --accept");
  command.add_flag("--accept", options->accept, "Accept invitations to --game");
  command
      .add_option("--accept-from", options->accept_from, "Accept only this player's; repeatable")
      ->type_name("NAME")
      ->allow_extra_args(false);
  command
      .add_option("--parallel", options->parallel,
                  "Play this many games at once, with a copy of the program for each")
      ->type_name("N")
      ->capture_default_str()
      ->check(CLI::Range(1, most_copies));
  options->game.add_to(command);
  command.add_flag("--rated", options->rated,
                   "Seek or accept games without hints, which are rated if you have a --name");
  command
      .add_option("--opponent", options->opponent,
                  "The built-in bot to play if nobody comes, or none")
      ->default_str(std::string(games_without_words().usual_game().traits().usual_bot));
  command.add_option("--wait-seconds", options->wait_seconds, "How long to wait for somebody")
      ->capture_default_str();
  command.add_option("--games", options->games, "Stop after this many")
      ->type_name("N")
      ->check(CLI::Range(1, 1'000'000'000));
  command.add_flag("--json", options->json, "Each ended event, as a line of JSON");
  command.callback([options] {
    client::catch_interrupts();
    const Contender contender =
        Contender::program(games_without_words().usual_game(), options->command, options->limits);
    check_program(contender);
    BotOnServer(*options, contender).run();
  });
}

}  // namespace gridhall::cli
