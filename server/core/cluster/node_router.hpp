#pragma once

#include "protocol/command/errors.hpp"
#include "server/core/cluster/forwarding/forwarder.hpp"
#include "server/core/cluster/forwarding/proxies.hpp"
#include "server/core/cluster/shares/shared_holdings.hpp"
#include "server/core/commands/commands.hpp"
#include "server/core/requests/request_keys.hpp"
#include "server/core/serving/dispatch.hpp"

namespace gridhall {

class NodeRouter final : public Router {
 public:
  NodeRouter(Forwarder& forwarder, Proxies& proxies, SharedHoldings& holdings)
      : forwarder_(forwarder), proxies_(proxies), holdings_(holdings) {}

  void route(Call& call, void (*handle_here)(Call&)) override {
    if (!is_for_here(call)) return forward(call, handle_here);
    holdings_.count_for(call, [this, &call, handle_here] {
      is_for_here(call) ? handle_here(call) : forward(call, handle_here);
    });
  }

  Claim claim(const Call& call, const std::string& name) override {
    // A proxy's gateway has the claim.
    if (call.connection.is_proxy()) return [](Store& /*store*/) {};
    return [held = claims_.hold(name)](Store& store) {
      if (store.cluster().claim(*held)) return;
      throw Refusal(error::unavailable,
                    "another node is handling a request with this key, name or arena",
                    Duration(100));
    };
  }

  void finished(Call& call, bool ok) override {
    if (call.connection.is_proxy()) proxies_.answer(call, ok);
  }

  void seal(ClusterChanges& changes) { changes.ended_claims = claims_.take_unheld(); }

 private:
  static bool is_for_here(const Call& call) {
    const std::string about = subject_of(call);
    return about.empty() || call.rooms.holds(about);
  }

  void forward(Call& call, void (*handle_here)(Call&)) {
    const std::string about = subject_of(call);
    // The owner knows nothing of the connection's other sessions.
    commands::check_turn_is_unambiguous(call);
    if (call.envelope.request.command == "watch" || call.fields().value("follow", false))
      commands::check_may_watch(call, about);

    forwarder_.forward(call, about, [this, handle_here](Call& returned) {
      holdings_.count_for(returned, [&returned, handle_here] {
        // The last owner may have handled a copy meanwhile.
        unless_duplicate(returned, [&returned, handle_here] { handle_here(returned); });
      });
    });
  }

  /// The session or tournament whose owner must handle the call, or nothing.
  static std::string subject_of(const Call& call) {
    const Command& command = call.envelope.entry->command;
    if (call.connection.is_proxy() || works_from_a_copy(call)) return "";
    if (command.kind != CommandKind::general)
      return call.envelope.session.value_or(call.connection.presence.current);
    if (command.name == "admin_end") return call.envelope.session.value();
    return find_field(command.fields, "tournament") != nullptr ? commands::tournament_id(call) : "";
  }

  Forwarder& forwarder_;
  Proxies& proxies_;
  SharedHoldings& holdings_;
  Claims claims_;
};

}  // namespace gridhall
