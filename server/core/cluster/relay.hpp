#pragma once

#include "server/core/cluster/forwarding/forwarder.hpp"
#include "server/core/cluster/replicas/views.hpp"
#include "server/core/cluster/shares/handover.hpp"

namespace gridhall {

/// A session's news on its way from its owner to the audience on other nodes.
class Relay final : public Ownership, public RemoteSessions {
 public:
  Relay(Rooms& rooms, Messenger& messenger, const Peers& peers, Replicas& replicas, Views& views,
        Handover& handover, const Forwarder& forwarder);

  void place(const SessionRecord& record) override;
  void seated(const Session& session, const std::vector<PlayerId>& players, bool arranged) override;
  void published(const Session& session, const Progress& before, const Connection* cause) override;

  bool is_unfinished(const std::string& session) override {
    const Replica* replica = replicas_.find(session);
    return replica != nullptr && !replica->ended();
  }
  bool awaits_reply(const Connection& connection) const override {
    return forwarder_.request_of(connection) != nullptr;
  }
  std::optional<Reach> reach(const Connection& connection, const std::string& session) override;
  void caught_up(const Connection& connection, const std::string& session,
                 std::int64_t seq) override {
    replicas_.note_reader(connection, session, seq);
  }
  void ask_for_prompt(const Connection& connection, const std::string& session) override {
    if (replicas_.find(session) != nullptr) views_.ask_for_prompt(connection, session);
  }

 private:
  void hear(const Json& news);
  void deliver(const Replica& replica, Connection& connection, const Json& news, bool prompted);
  void ask_to_draw(const Replica& replica, const Connection& connection, const Json& news,
                   bool is_cause);

  Rooms& rooms_;
  Messenger& messenger_;
  const Peers& peers_;
  Replicas& replicas_;
  Views& views_;
  Handover& handover_;
  const Forwarder& forwarder_;
};

}  // namespace gridhall
