#include "server/cli/serve/settings_sources.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>
#include <unistd.h>

#include "engine/files.hpp"
#include "engine/refusal.hpp"
#include "engine/text.hpp"

namespace gridhall::cli {
namespace {

std::vector<const CLI::Option*> settings_of(const CLI::App& command) {
  return command.get_options(
      [](const CLI::Option* option) { return !option->check_lname("help"); });
}

/// The library limits how deep lists and tables in braces may be. But each dot in a key makes a
/// table too, and it goes through those by recursion, with no limit.
toml::table parse_settings(std::string_view text) {
  constexpr int most_dots = 5000;
  if (std::ranges::count(text, '.') > most_dots) {
    throw std::runtime_error(fmt::format(
        "it has more dots than the limit of {}; no setting is nested or has a dotted name",
        most_dots));
  }
  return toml::parse(text);
}

/// As it would be written after the flag.
std::vector<std::string> arguments_in(const toml::node& value) {
  if (const auto text = value.value_exact<std::string>()) return {*text};
  if (const auto flag = value.value_exact<bool>()) return {*flag ? "true" : "false"};
  if (const auto whole = value.value_exact<std::int64_t>()) return {fmt::to_string(*whole)};
  if (const auto number = value.value_exact<double>()) return {fmt::to_string(*number)};
  if (!value.is_array())
    throw CLI::ValidationError(
        "a setting is a text, a number, true, false or a list, in no section");
  std::vector<std::string> arguments;
  for (const toml::node& item : *value.as_array()) {
    std::ranges::copy(arguments_in(item), std::back_inserter(arguments));
  }
  return arguments;
}

void apply_setting(CLI::App& command, std::string name, const toml::node& value,
                   const CLI::App& serve) {
  const std::vector<std::string> arguments = arguments_in(value);
  std::ranges::replace(name, '_', '-');
  const std::string flag = "--" + ascii_lower(name);
  if (serve.get_option_no_throw(flag) == nullptr || flag == "--help" || flag == "--config") {
    std::vector<std::string_view> known;
    for (const CLI::Option* setting : settings_of(serve))
      known.push_back(setting->get_lnames().front());
    throw CLI::ValidationError(fmt::format("there is no setting \"{}\"; the nearest is \"{}\"",
                                           excerpt(name), nearest(name, known)));
  }
  CLI::Option* option = command.get_option_no_throw(flag);
  if (option == nullptr) return;
  const char* variable = std::getenv(variable_for(*option).c_str());
  if (option->count() > 0 || (variable != nullptr && *variable != '\0') || arguments.empty())
    return;
  option->add_result(arguments)->run_callback();
}

}  // namespace

std::string variable_for(const CLI::Option& option) {
  std::string variable = "GRIDHALL_" + ascii_upper(option.get_lnames().front());
  std::ranges::replace(variable, '-', '_');
  return variable;
}

void apply_settings_file(CLI::App& command, const std::string& path, const CLI::App& serve) {
  toml::source_index line = 0;
  const auto failure = [&](std::string_view cause) {
    return std::runtime_error(line == 0 ? fmt::format("{}: {}", path, cause)
                                        : fmt::format("{}: line {}: {}", path, line, cause));
  };
  try {
    for (const auto& [name, value] : parse_settings(contents_of(path, 1))) {
      line = name.source().begin.line;
      apply_setting(command, std::string(name.str()), value, serve);
    }
  } catch (const toml::parse_error& error) {
    line = error.source().begin.line;
    throw failure(
        fmt::format("{}; write name = 123, name = true or name = \"text\"", error.description()));
  } catch (const std::runtime_error& error) {
    throw failure(error.what());
  }
}

std::vector<std::string> misspelt_variables(const CLI::App& command) {
  // A player's token, which other subcommands read.
  std::vector<std::string> known{"GRIDHALL_TOKEN"};
  for (const CLI::Option* option : settings_of(command)) known.push_back(variable_for(*option));
  std::vector<std::string> warnings;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view name(*entry, std::strcspn(*entry, "="));
    if (!name.starts_with("GRIDHALL_") || std::ranges::count(known, name) != 0) continue;
    warnings.push_back(fmt::format("{} is no setting, and is ignored; the nearest is {}",
                                   excerpt(name), nearest(name, {known.begin(), known.end()})));
  }
  return warnings;
}

}  // namespace gridhall::cli
