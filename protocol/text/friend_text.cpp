#include "protocol/text/friend_text.hpp"

#include <fmt/format.h>

#include "protocol/text/text_form.hpp"

namespace gridhall {
namespace {

std::string joined_names(const Json& names) {
  return fmt::to_string(fmt::join(names.get<std::vector<std::string>>(), ", "));
}

std::string invitation_terms_text(const Json& invitation) {
  std::vector<std::string> options;
  for (const auto& [name, value] : invitation.at("options").items())
    options.push_back(name + '=' + (value.is_string() ? value.get<std::string>() : to_line(value)));
  return fmt::format("{} {} of {}, with {} to move first.\n  {}\n",
                     invitation.at("rated") == true ? "a rated" : "an unrated",
                     invitation.contains("rematch_of") ? "rematch" : "game",
                     text_at(invitation, "game"), invitation.at("names").at(0).get<std::string>(),
                     fmt::join(options, " "));
}

std::string online_text(const Json& reply) {
  std::string text;
  for (const Json& player : reply.at("players"))
    text += text_at(player, "name") + (player.at("registered") == true ? "\n" : "  (guest)\n");
  if (const auto next = optional_at<std::string>(reply, "next"))
    text += fmt::format("For more, add after=\"{}\"\n", *next);
  return text.empty() ? "Nobody is listed. You are, once you have sent hello.\n" : text;
}

std::string invitations_text(const Json& reply) {
  std::string text;
  for (const Json& each : reply.at("received")) text += received_invitation_text(each);
  for (const Json& each : reply.at("sent")) text += sent_invitation_text(each);
  return text.empty() ? "No invitations. Send one with invite NAME.\n" : text;
}

std::string privacy_text(const Json& reply) {
  std::string text = token_text(reply);
  text +=
      reply.at("hidden") == true ? "You are hidden.\n" : "Others can see that you are online.\n";
  if (const Json blocked = reply.value("blocked", Json()); !blocked.empty())
    text += fmt::format("Blocked: {}\n", joined_names(blocked));
  return text;
}

std::string call_off_end_text(const Json& event) {
  const std::string& reason = text_at(event, "reason");
  if (reason == "lapsed") return "The offer to call the game off has lapsed.\n";
  return fmt::format("{} {} to call the game off.\n", text_at(event, "player"),
                     reason == "declined" ? "declines" : "no longer wants");
}

}  // namespace

std::string received_invitation_text(const Json& invitation) {
  return fmt::format("{0}{1} invites you to {2}Type accept {3}, or decline {3}.\n",
                     text_at(invitation, "from"),
                     invitation.at("registered") == true ? "" : " (guest)",
                     invitation_terms_text(invitation), text_at(invitation, "session"));
}

std::string sent_invitation_text(const Json& invitation) {
  return fmt::format("Waiting for {} to accept {}{} can take it back with: uninvite {}\n",
                     joined_names(invitation.at("to")), invitation_terms_text(invitation),
                     text_at(invitation, "from"), text_at(invitation, "session"));
}

std::optional<std::string> friend_reply_text(std::string_view command, const Json& reply) {
  if (command == "online") return online_text(reply);
  if (command == "invitations") return invitations_text(reply);
  if (command == "hide" || command == "unhide" || command == "privacy") return privacy_text(reply);
  if (command == "block") return token_text(reply) + text_at(reply, "name") + " is blocked.\n";
  if (command == "unblock") return text_at(reply, "name") + " is no longer blocked.\n";
  return std::nullopt;
}

std::optional<std::string> friend_event_text(const Json& event) {
  const std::string& name = text_at(event, "event");
  // A game may call an event anything, but only a session's have a `seq`.
  if (name == "invited" && !event.contains("seq")) return received_invitation_text(event);
  if (name == "invitation_ended") {
    if (event.at("reason") == "accepted") return "";
    return fmt::format("Invitation {} has ended ({}).\n", text_at(event, "session"),
                       text_at(event, "reason"));
  }
  if (name == "declined" && !event.contains("turn")) {
    const auto reason = optional_at<std::string>(event, "reason");
    return fmt::format("{} declines{}.\n", text_at(event, "player"),
                       reason ? " (" + *reason + ")" : "");
  }
  if (name == "call_off_offered") {
    if (event.at("agrees") == true) return text_at(event, "player") + " agrees.\n";
    return text_at(event, "player") +
           " wants to call the game off. call_off agrees, and play_on declines.\n";
  }
  if (name == "call_off_ended") return call_off_end_text(event);
  return std::nullopt;
}

}  // namespace gridhall
