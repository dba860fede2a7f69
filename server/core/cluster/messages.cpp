#include "server/core/cluster/messages.hpp"

#include "server/core/cluster/relay.hpp"
#include "server/core/hall.hpp"

namespace gridhall {
namespace {

const std::map<std::string_view, void (*)(Hall&, const Json&)> hearers{
    {"errand", hear_errand},
    {"answer", hear_answer},
    {"not_mine", hear_not_mine},
    {"working", hear_working},
    {"beat", hear_beat},
    {"news", hear_news},
    {"look", hear_look},
    {"view", hear_view},
    {"nudge", [](Hall& hall, const Json& /*message*/) { pulse_soon(hall); }}};

}  // namespace

std::string subject_of_all(const Hall& hall) {
  return fmt::format("gridhall.{}.all", hall.cluster->self.cluster);
}

std::string subject_of_node(const Hall& hall, Fence fence) {
  return fmt::format("gridhall.{}.node.{}", hall.cluster->self.cluster, fence);
}

std::string subject_of_session(const Hall& hall, const std::string& id) {
  return fmt::format("gridhall.{}.session.{}", hall.cluster->self.cluster, id);
}

std::string encoded(const Json& message) {
  std::string bytes;
  Json::to_cbor(message, bytes);
  return bytes;
}

Json decoded(std::string_view bytes) { return Json::from_cbor(bytes); }

void post(Hall& hall, std::string subject, const Json& message) {
  post_encoded(hall, std::move(subject), encoded(message));
}

void post_encoded(Hall& hall, std::string subject, std::string message) {
  hall.cluster->pending.after_commit(
      [&hall, subject = std::move(subject), message = std::move(message)]() mutable {
        send_at_once(hall, std::move(subject), std::move(message));
      });
}

void send_at_once(Hall& hall, std::string subject, std::string message) {
  ++hall.metrics.bus_messages_sent;
  hall.cluster->bus.send(std::move(subject), std::move(message));
}

void hear(Hall& hall, std::string_view bytes) {
  ++hall.metrics.bus_messages_heard;
  try {
    const Json message = decoded(bytes);
    if (const auto found = hearers.find(text_at(message, "kind")); found != hearers.end())
      found->second(hall, message);
  } catch (const Json::exception& error) {
    // The library's message could quote a rack or a token.
    hall.host.report(fmt::format("a message on the bus cannot be read (error {})", error.id));
  }
}

}  // namespace gridhall
