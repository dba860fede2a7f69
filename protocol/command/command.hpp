#pragma once

#include <cstdint>
#include <limits>
#include <string_view>
#include <vector>

#include "protocol/json/json_fwd.hpp"

namespace gridhall {

/// JavaScript holds no larger whole number exactly.
inline constexpr std::int64_t largest_exact_integer = std::int64_t{1} << 53;

/// Either side of 0, so that the difference of two fits an `int`.
inline constexpr int largest_listed_integer = 1'000'000'000;

enum class FieldType {
  text,
  integer,
  number,
  flag,
  text_list,
  object,
  text_or_number,
  integer_list
};

/// A field of a command, or an option of a session.
struct Field {
  std::string_view name;
  FieldType type = FieldType::text;
  /// For `help`: what it means, and its default if it has one.
  std::string_view about;
  bool required = false;
  /// Bounds on a number, on a text's characters or on a list's length.
  std::int64_t min = 0;
  std::int64_t max = std::numeric_limits<std::int32_t>::max();
  /// The only texts allowed, if any are listed. They match in any letter case.
  std::vector<std::string_view> choices;
  /// A retry that differs only in this text's letter case is the same request.
  bool any_case = false;
  /// Typed, this text is all the words that name no other field, so it needs no quotes.
  bool takes_words = false;

  bool operator==(const Field&) const = default;
};

enum class CommandKind {
  /// Needs no session. It may also change something, such as `create`.
  general,
  /// About one session, which must exist. It may also change something, such as `join`.
  session,
  /// A seat's move in a game: goes to `Game::move`.
  move,
  /// A question about a game: goes to `Game::ask`.
  question,
  /// A question that `GameType::ask` answers when the sender is in no game of this type.
  lookup,
};

/// The one description of a command, which feeds JSON parsing, typed commands and `help`.
/// `id`, `session`, `key` and `turn` follow from `kind` and `changes`, and are not listed.
struct Command {
  std::string_view name;
  CommandKind kind = CommandKind::general;
  /// Whether it may change stored state, and so takes a `key`. Every move does.
  bool changes = false;
  /// Whether it may give its player more of what is limited: sessions, bots' work or tournaments.
  bool adds_holdings = false;
  std::string_view about;
  /// In typed form.
  std::string_view example;
  std::vector<Field> fields;
  /// The fields that bare typed words fill, in order. A list takes all that are left.
  std::vector<std::string_view> positional;

  bool operator==(const Command&) const = default;
};

/// Refuses a missing, unknown, mistyped or out-of-range member of `values`, which the message
/// calls a `noun` ("field" or "option"). Drops nulls, makes 5.0 into 5 and choices lower case.
void check_fields(Json& values, const std::vector<Field>& fields, std::string_view noun);

const Field* find_field(const std::vector<Field>& fields, std::string_view name);

std::vector<Field> joined(std::vector<Field> first, const std::vector<Field>& second);

}  // namespace gridhall
