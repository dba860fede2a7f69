#pragma once

#include <CLI/App.hpp>

#include "engine/text.hpp"
#include "protocol/request/typed_command.hpp"

namespace gridhall::cli {

/// A command's or a field's name, as the command line spells it.
inline std::string dashed(std::string name) {
  std::ranges::replace(name, '_', '-');
  return name;
}

/// Adds an option or an argument for each of a command's fields but one. Those that are given go
/// into `fields`, which must outlive the parsing.
inline void add_fields(CLI::App& action, const Command& command, Json& fields,
                       std::string_view except) {
  for (const Field& field : command.fields) {
    if (field.name == except) continue;
    const std::string key(field.name);
    const std::string about(field.about);
    if (field.type == FieldType::flag) {
      action.add_flag_function(
          "--" + dashed(key), [&fields, key](std::int64_t count) { fields[key] = count > 0; },
          about);
      continue;
    }
    const auto set = [&fields, key, field](const std::string& value) {
      fields[key] = typed_value(value, &field);
    };
    const bool positional = std::ranges::count(command.positional, field.name) != 0;
    // CLI11 takes an argument and an option of one name for the same thing.
    CLI::Option& option = *action.add_option_function<std::string>(
        positional ? ascii_upper(key) : "--" + dashed(key), set, about);
    option.required(field.required);
    if (field.takes_words || field.type == FieldType::integer_list) option.expected(-1)->join(' ');
  }
}

/// A subcommand with those.
inline CLI::App& add_action(CLI::App& parent, const std::string& name, const Command& command,
                            Json& fields, std::string_view except) {
  CLI::App& action = *parent.add_subcommand(name, std::string(command.about));
  add_fields(action, command, fields, except);
  return action;
}

}  // namespace gridhall::cli
