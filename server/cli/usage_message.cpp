#include "server/cli/usage_message.hpp"

#include <fmt/format.h>

#include "engine/text.hpp"

namespace gridhall::cli {
namespace {

/// The program, its subcommand, and that one's, as far as the line got.
using CommandPath = std::vector<const CLI::App*>;

/// The first flag that this command did not take, without any value, which may be a secret.
std::optional<std::string> unknown_flag(const CLI::App& command) {
  for (const std::string& word : command.remaining()) {
    if (word == "--") break;
    if (word.starts_with('-') && word.find_first_not_of("-.0123456789") != std::string::npos)
      return word.substr(0, word.find('='));
  }
  return std::nullopt;
}

/// Such a flag comes first: other faults, such as a missing argument, often only follow from it.
std::optional<std::string> flag_fault(const CommandPath& path) {
  for (auto command = path.begin(); command != path.end(); ++command) {
    const std::optional<std::string> flag = unknown_flag(**command);
    if (!flag) continue;
    // It may have been meant for a later word.
    std::vector<std::string> known;
    for (const CLI::App* owner : CommandPath(command, path.end())) {
      for (const CLI::Option* option : owner->get_options()) {
        for (const std::string& name : option->get_lnames()) {
          if ("--" + name == *flag)
            return fmt::format("the option {} goes after {}", *flag, owner->get_name());
          known.push_back("--" + name);
        }
      }
    }
    return fmt::format("there is no option {}; the nearest is {}", excerpt(*flag),
                       nearest(*flag, {known.begin(), known.end()}));
  }
  return std::nullopt;
}

std::optional<std::string> subcommand_fault(const CLI::App& command) {
  const std::vector<std::string> extras = command.remaining();
  std::vector<std::string_view> names;
  for (const CLI::App* known : command.get_subcommands({})) names.push_back(known->get_name());
  if (extras.empty() || names.empty()) return std::nullopt;
  return fmt::format("there is no subcommand {}; the nearest is {}", excerpt(extras.front()),
                     nearest(extras.front(), names));
}

/// A failure names its option, whose value may have come from the environment.
std::string variable_behind(const CommandPath& path, std::string_view fault) {
  const std::vector<std::string_view> words = split(fault, " :");
  for (const CLI::App* command : path) {
    for (const CLI::Option* option : command->get_options()) {
      const std::string variable = option->get_envname();
      if (std::ranges::count(words, option->get_name()) != 0 &&
          std::getenv(variable.c_str()) != nullptr) {
        return variable + " is set; ";
      }
    }
  }
  return "";
}

}  // namespace

std::string usage_message(const CLI::App& app, const CLI::ParseError& failure) {
  CommandPath path{&app};
  std::string called = app.get_name();
  while (!path.back()->get_subcommands().empty()) {
    path.push_back(path.back()->get_subcommands().front());
    called += ' ' + path.back()->get_name();
  }
  std::optional<std::string> fault = flag_fault(path);
  if (!fault) fault = subcommand_fault(*path.back());
  return fmt::format("{} ({}see {} --help)", fault.value_or(failure.what()),
                     fault ? "" : variable_behind(path, failure.what()), called);
}

}  // namespace gridhall::cli
