#pragma once

#include "engine/names.hpp"
#include "engine/text.hpp"
#include "protocol/catalogue/options.hpp"

namespace gridhall::cli {

/// Which invitations a program takes.
struct InvitationTerms {
  /// Empty for anyone's.
  const std::vector<std::string>& senders;
  std::string game;
  const GameType& type;
  /// Those that the game must have.
  Json options;
  bool rated = false;

  /// Nothing if it suits, or else the `reason` to decline it with, which may be empty.
  std::optional<std::string> objection_to(const Json& invitation) const {
    if (!senders.empty() &&
        std::ranges::count(senders, fold_name(text_at(invitation, "from")), fold_name) == 0)
      return "";
    if (invitation.at("game") != game) return "game";
    if (invitation.at("rated") == true && !rated) return "rated";
    const Json& offered = invitation.at("options");
    for (const auto& [name, wanted] : options.items()) {
      const Json given = offered.value(name, Json(0));
      if (given != wanted && ascii_lower(to_line(given)) != ascii_lower(to_line(wanted)))
        return name.ends_with("_seconds") ? "clock" : "options";
    }
    // Only `--rated` or `--option` says that the program can do without hints.
    const std::string_view hints = type.traits().hints_option;
    if (!hints.empty() && !has_hints(type, offered) && !rated && !options.contains(hints))
      return "options";
    if (!options.contains("move_seconds") && !options.contains("total_seconds") &&
        !has_usual_clock(offered))
      return "clock";
    return std::nullopt;
  }

 private:
  /// With any other, a stranger could make the program forfeit, or keep it for days.
  static bool has_usual_clock(const Json& offered) {
    const double per_move = offered.value("move_seconds", 0.0);
    const double total = offered.value("total_seconds", 0.0);
    return (per_move >= 1 && per_move <= 600) ||
           (total >= 60 && total <= 3600 && offered.value("increment_seconds", 0.0) <= 600);
  }
};

}  // namespace gridhall::cli
