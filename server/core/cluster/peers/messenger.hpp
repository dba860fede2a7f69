#pragma once

#include "server/core/requests/rooms.hpp"
#include "server/core/runtime/bus.hpp"

namespace gridhall {

inline std::string encoded(const Json& message) {
  std::string bytes;
  Json::to_cbor(message, bytes);
  return bytes;
}

/// This node's voice among the others: notices through the store, and messages over the bus.
/// A message is a CBOR map with a `kind`. A node ignores kinds and fields that it does not know, so
/// a later release may add them but must keep the rest.
class Messenger final : public NoticeBoard {
 public:
  Messenger(Rooms& rooms, Bus& bus) : rooms_(rooms), bus_(bus) {}

  const Membership& self() const { return self_; }
  bool connected() const { return bus_.connected(); }

  /// Each time that the node reaches the store anew.
  void enrol(const Membership& membership) {
    const bool is_first = self_.fence == 0;
    const bool is_renamed = !is_first && membership.cluster != self_.cluster;
    if (!is_first) bus_.listen(to_node(self_.fence), false);
    if (is_renamed) bus_.listen(to_all(), false);
    self_ = {membership.node, membership.fence, membership.slot, membership.cluster};
    bus_.listen(to_node(self_.fence), true);
    if (is_first || is_renamed) bus_.listen(to_all(), true);
  }

  std::string to_all() const { return fmt::format("gridhall.{}.all", self_.cluster); }
  std::string to_node(Fence fence) const {
    return fmt::format("gridhall.{}.node.{}", self_.cluster, fence);
  }
  std::string to_session(const std::string& id) const {
    return fmt::format("gridhall.{}.session.{}", self_.cluster, id);
  }

  /// These send once all that has happened so far is stored, and not if that fails.
  void post(std::string subject, const Json& message) {
    post_encoded(std::move(subject), encoded(message));
  }

  void post_encoded(std::string subject, std::string message) {
    rooms_.journal.after_commit(
        [this, subject = std::move(subject), message = std::move(message)]() mutable {
          send_at_once(std::move(subject), std::move(message));
        });
  }

  /// Sends what depends on nothing that is yet to be stored.
  void send_at_once(std::string subject, std::string message) {
    ++rooms_.metrics.bus_messages_sent;
    bus_.send(std::move(subject), std::move(message));
  }

  void listen_to_session(const std::string& id, bool wanted) {
    bus_.listen(to_session(id), wanted);
  }
  void on_message(std::string_view kind, std::function<void(const Json&)> hearer) {
    hearers_[kind] = std::move(hearer);
  }

  void hear(std::string_view bytes) {
    ++rooms_.metrics.bus_messages_heard;
    try {
      const Json message = Json::from_cbor(bytes);
      if (const auto found = hearers_.find(text_at(message, "kind")); found != hearers_.end())
        found->second(message);
    } catch (const Json::exception& error) {
      // The library's message could quote a token, or a player's secrets.
      rooms_.host.report(fmt::format("a message on the bus cannot be read (error {})", error.id));
    }
  }

  void tell_others(const Json& notice) override {
    rooms_.journal.batch().cluster.notices.push_back(to_line(notice));
    nudge();
  }

  /// Has the other nodes poll the store as soon as this round is stored.
  void nudge() { nudge_due_ = true; }

  void seal(bool has_peers) {
    if (std::exchange(nudge_due_, false) && has_peers) post(to_all(), {{"kind", "nudge"}});
  }

 private:
  Rooms& rooms_;
  Bus& bus_;
  Membership self_;
  std::map<std::string_view, std::function<void(const Json&)>> hearers_;
  bool nudge_due_ = false;
};

}  // namespace gridhall
