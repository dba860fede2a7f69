#include "server/core/serving/dispatch.hpp"

#include "protocol/command/errors.hpp"
#include "protocol/text/help.hpp"
#include "server/core/commands/arenas/arena_commands.hpp"
#include "server/core/commands/commands.hpp"
#include "server/core/commands/friends/friend_commands.hpp"
#include "server/core/commands/tournaments/tournament_commands.hpp"
#include "server/core/requests/admission.hpp"
#include "server/core/requests/request_keys.hpp"

namespace gridhall {
namespace {

void help(Call& call) {
  call.reply(help_reply(call.rooms.catalogue, optional_at<std::string>(call.fields(), "topic")));
}

void ping(Call& call) { call.reply(); }

void quit(Call& call) {
  call.reply();
  call.rooms.connections.close_after_output(call.connection);
}

/// These need no access key and no store.
const std::map<std::string_view, void (*)(Call&)> always_served{
    {"help", help}, {"ping", ping}, {"quit", quit}};

const std::map<std::string_view, void (*)(Call&)> general_handlers{
    {"admin_ban", commands::ban_player},
    {"admin_delete", commands::delete_arena},
    {"admin_end", commands::end_session},
    {"admin_list", commands::list_for_operator},
    {"admin_remove", commands::remove_player},
    {"admin_reset_token", commands::reset_token},
    {"admin_unban", commands::lift_bans},
    {"arena", commands::show_arena},
    {"arena_bot", commands::show_arena_bot},
    {"arena_close", commands::close_arena},
    {"arena_create", commands::create_arena},
    {"arena_delete", commands::delete_arena},
    {"arena_final", commands::run_arena_final},
    {"arena_game", commands::fetch_arena_game},
    {"arena_games", commands::list_arena_games},
    {"arena_plan", commands::plan_arena},
    {"arena_remove", commands::remove_arena_bot},
    {"arena_source", commands::fetch_arena_source},
    {"arenas", commands::list_arenas},
    {"cancel_analysis", commands::cancel_analysis},
    {"create", commands::create},
    {"leaderboard", commands::leaderboard},
    {"player", commands::player},
    {"seek", commands::seek},
    {"submit", commands::submit},
    {"unseek", commands::unseek},
    {"upload", commands::upload},
    {"work", commands::lease_work},
    {"work_done", commands::finish_work},
    {"work_file", commands::fetch_work_file},
    {"work_renew", commands::renew_work},
    {"work_upload", commands::upload_work},
    {"block", commands::block},
    {"hide", commands::hide},
    {"invitations", commands::list_invitations},
    {"invite", commands::invite},
    {"online", commands::list_online},
    {"privacy", commands::show_privacy},
    {"rematch", commands::rematch},
    {"unblock", commands::unblock},
    {"unhide", commands::unhide},

    {"add_time", commands::add_time},
    {"admit", commands::admit_entrant},
    {"announce", commands::announce},
    {"bye", commands::give_bye},
    {"cancel", commands::cancel},
    {"enter", commands::enter},
    {"finish", commands::finish},
    {"hold", commands::hold_rounds},
    {"log", commands::tournament_log},
    {"organise", commands::organise},
    {"pairings", commands::pairings},
    {"pause", commands::pause},
    {"plan", commands::plan_rounds},
    {"replay", commands::replay},
    {"resume", commands::resume},
    {"score", commands::enter_score},
    {"share", commands::share_control},
    {"standings", commands::standings},
    {"start", commands::start},
    {"swap", commands::swap_entrants},
    {"tournaments", commands::list_tournaments},
    {"withdraw", commands::withdraw},

    {"hello", commands::hello},
    {"list", commands::list},
    {"new_token", commands::new_token},
    {"register", commands::register_name}};

const std::map<std::string_view, void (*)(Call&, Session&)> session_handlers{
    {"accept", commands::accept},
    {"call_off", commands::call_off},
    {"decline", commands::decline},
    {"play_on", commands::play_on},
    {"uninvite", commands::uninvite},
    {"analyze", commands::analyse},
    {"export", commands::export_record},
    {"history", commands::history},
    {"join", commands::join},
    {"leave", commands::leave},
    {"resign", commands::resign},
    {"state", commands::state},
    {"watch", commands::watch}};

/// False unless some game has the command as a lookup.
bool look_up_outside_games(Call& call) {
  if (!read_as_lookup(call.rooms.catalogue, call.envelope)) return false;
  call.session_id.clear();
  call.reply_later(call.envelope.entry->game->ask(call.envelope.request));
  return true;
}

/// A player who asks about a rated game has come to it, and one who acts in it is not kept from it.
void note_liability(Call& call, Session& session) {
  if (session.record.pool.empty() || session.ended()) return;
  const std::optional<Seat> seat = session.record.seat_of(call.player());
  if (seat && (call.would_write() || session.record.seats[*seat].liability == Liability::absent))
    call.rooms.referee.hold_liable(session, *seat);
}

void handle_in_session(Call& call, Session& session) {
  commands::check_may_see(call, session);
  note_liability(call, session);
  if (!read_for_game(session.type, call.rooms.catalogue, call.envelope)) {
    if (!call.envelope.session && look_up_outside_games(call)) return;
    throw not_in_game(*call.envelope.entry, session.record.id, session.record.game);
  }
  const Catalogue::Entry& entry = *call.envelope.entry;
  switch (entry.command.kind) {
    case CommandKind::move:
      return commands::move(call, session);
    case CommandKind::question:
    case CommandKind::lookup:
      return commands::ask(call, session);
    default:
      return session_handlers.at(entry.command.name)(call, session);
  }
}

void handle_here(Call& call) {
  call.handler = handle_here;
  const Catalogue::Entry& entry = *call.envelope.entry;
  if (entry.command.kind == CommandKind::general)
    return general_handlers.at(entry.command.name)(call);
  const std::string id = call.envelope.session.value_or(call.connection.presence.current);
  if (!id.empty()) {
    const auto handle = [&call](Session& session) { handle_in_session(call, session); };
    return works_from_a_copy(call) ? call.look_at(id, handle) : call.open(id, handle);
  }
  if (look_up_outside_games(call)) return;
  if (entry.command.name == "accept" || entry.command.name == "decline") {
    throw Refusal(error::no_invitation,
                  fmt::format("say which invitation, as in: {}; invitations lists yours",
                              entry.command.example));
  }
  throw Refusal(error::no_session,
                fmt::format("you are in no session; name one (list shows them), or start one with: "
                            "create {}",
                            entry.game == nullptr ? "GAME" : entry.game->name()));
}

void handle(Call& call) { call.rooms.router.route(call, handle_here); }

std::shared_ptr<Call> begin_call(Rooms& rooms, Connection& connection) {
  auto call = std::make_shared<Call>(rooms, connection);
  connection.call = call;
  return call;
}

/// After a failed commit, a request that writes first has the store tried again, so that service
/// returns as soon as it can.
void handle_if_storable(Call& call) {
  Journal& journal = call.rooms.journal;
  if (journal.writable() || !call.would_write()) return handle(call);
  journal.probe();
  call.read([](Store& /*store*/) { return true; },
            [&call, &journal](bool /*reached*/) {
              if (!journal.writable()) throw store_unavailable();
              handle(call);
            });
}

void handle_once(Call& call) {
  unless_duplicate(call, [&call] { handle_if_storable(call); });
}

void admit(Call& call) {
  if (const Command& command = call.envelope.entry->command; command.kind == CommandKind::general) {
    if (const auto found = always_served.find(command.name); found != always_served.end())
      return found->second(call);
  }
  check_admission(call);
  if (!call.rooms.journal.readable()) throw store_unavailable();
  handle_once(call);
}

/// Takes the step now, or in its command's turn if the core is busy.
void take_turn(Call& call, void (*step)(Call&)) {
  Scheduler& scheduler = call.rooms.scheduler;
  if (scheduler.has_time(call.kind_for_core())) return step(call);
  scheduler.postpone(call.share_of_core(), call.later([&call, step] { step(call); }));
}

}  // namespace

void dispatch(Rooms& rooms, Connection& connection, const Line& line) {
  connection.form = form_of(line.text, rooms.catalogue).value_or(connection.form);
  const std::shared_ptr<Call> begun = begin_call(rooms, connection);
  begun->attempt([&call = *begun, &line] {
    Rooms& rooms = call.rooms;
    read_request(line, rooms.catalogue, call.envelope);
    ++rooms.metrics.commands[call.envelope.entry - rooms.catalogue.commands().data()];
    take_turn(call, admit);
  });
}

void dispatch_forwarded(Rooms& rooms, Connection& proxy, const std::string& request, bool typed) {
  const std::shared_ptr<Call> begun = begin_call(rooms, proxy);
  rooms.connections.note_forwarded(proxy);
  begun->attempt([&, &call = *begun] {
    read_request({request}, rooms.catalogue, call.envelope);
    call.envelope.request.typed = typed;
    take_turn(call, handle_once);
  });
}

}  // namespace gridhall
