#pragma once

#include "protocol/catalogue/arena_commands.hpp"
#include "protocol/catalogue/operator_commands.hpp"
#include "protocol/command/errors.hpp"
#include "server/core/requests/call.hpp"

namespace gridhall {

inline void check_access_key(const Call& call) {
  const std::string& key = call.rooms.settings.access_key;
  if (key.empty() || call.connection.presence.admitted) return;
  const auto offered = optional_at<std::string>(call.fields(), "access_key");
  if (!offered) {
    throw Refusal(error::forbidden, "this server is closed; start with: hello NAME access_key=KEY");
  }
  call.rooms.gate.check_secret(call.connection.address, *offered, key, "access key");
}

/// A token that the operator sets, and that opens some commands and no others.
struct Credential {
  std::string Settings::*token;
  bool Connection::*shown;
  const char* field;
  std::string_view called;
  std::string_view if_unset;
};

inline constexpr Credential operators_credential{
    &Settings::admin_token, &Connection::is_operator, "admin_token", "admin token",
    "this server was started without --admin-token, so it has no operator"};
inline constexpr Credential workers_credential{
    &Settings::worker_token, &Connection::is_worker, "worker_token", "worker token",
    "this server was started without --worker-token, so it has no arenas"};

inline void check_is_set(const Call& call, const Credential& credential) {
  if ((call.rooms.settings.*credential.token).empty())
    throw Refusal(error::forbidden, std::string(credential.if_unset));
}

inline void check_credential(Call& call, const Credential& credential) {
  check_is_set(call, credential);
  if (const auto offered = optional_at<std::string>(call.fields(), credential.field)) {
    call.rooms.gate.check_secret(call.connection.address, *offered,
                                 call.rooms.settings.*credential.token, credential.called);
    call.connection.*credential.shown = true;
    // Or a retry that leaves it out would count as another request.
    call.envelope.request.fields.erase(credential.field);
  }
  if (!(call.connection.*credential.shown))
    throw Refusal(error::forbidden, fmt::format("this command needs the \"{}\"", credential.field));
}

/// Refuses a call that lacks the access key or the token that it needs, or that comes from a banned
/// address.
inline void check_admission(Call& call) {
  // No ban holds for these, so that operators cannot lock themselves out.
  const std::string& command = call.envelope.request.command;
  if (is_for_operators(command)) return check_credential(call, operators_credential);
  if (is_for_workers(command)) return check_credential(call, workers_credential);
  const Gate& gate = call.rooms.gate;
  if (!gate.bans().empty()) {
    // Release 41ad1c9, if bound to ::, stores a ban of 192.0.2.1 as one of ::ffff:192.0.2.1.
    for (const char* prefix : {"", "::ffff:"})
      gate.check_not_banned(address_subject(prefix + call.connection.address));
  }
  check_access_key(call);
}

}  // namespace gridhall
