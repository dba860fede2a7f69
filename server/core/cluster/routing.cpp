#include "server/core/cluster/routing.hpp"

#include "server/core/commands/commands.hpp"
#include "server/core/request_keys.hpp"

namespace gridhall {
namespace {

const std::set<std::string_view> tournament_commands{"cancel",    "enter", "pairings",
                                                     "standings", "start", "withdraw"};

/// The session or tournament whose owner must handle the call, or nothing.
std::string subject_of_call(const Call& call) {
  const Command& command = call.envelope.entry->command;
  if (stays_on_gateway(call)) return "";
  if (command.kind != CommandKind::general)
    return call.envelope.session.value_or(call.connection.presence.current);
  if (command.name == "admin_end") return call.envelope.session.value();
  return tournament_commands.contains(command.name) ? commands::tournament_id(call) : "";
}

}  // namespace

void route(Call& call, void (*handle_here)(Call&)) {
  const std::string about = subject_of_call(call);
  if (about.empty() || is_here(call.hall, about)) return handle_here(call);
  // The owner knows nothing of the connection's other sessions.
  commands::check_turn_is_unambiguous(call);
  if (call.envelope.request.command == "watch" || call.fields().value("follow", false))
    commands::check_may_watch(call, about);
  send_errand(call, about, [handle_here](Call& returned) {
    if (returned.envelope.entry->command.kind == CommandKind::general) return handle_here(returned);
    // The session's last owner may have handled a copy meanwhile.
    unless_duplicate(returned, [&returned, handle_here] { handle_here(returned); });
  });
}

}  // namespace gridhall
