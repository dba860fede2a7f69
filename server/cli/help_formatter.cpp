#include "server/cli/help_formatter.hpp"

#include <fmt/format.h>

namespace gridhall::cli {
namespace {

/// Takes what `CLI::Range` or `between` added off a type's name, and returns it as " (1 to 8)".
std::string take_range(std::string& type) {
  for (const std::string_view start : {":INT in [", ":from "}) {
    const std::size_t at = type.find(start);
    if (at == std::string::npos) continue;
    std::string range = type.substr(at + start.size());
    type.erase(at);
    std::erase(range, ']');
    return fmt::format(" ({})", CLI::detail::find_and_replace(range, " - ", " to "));
  }
  return "";
}

/// A check's word for the value, such as FILE or a list of choices, says more than its type.
std::string value_name(const std::string& type) {
  if (const std::size_t choices = type.find('{'); choices != std::string::npos)
    return type.substr(choices);
  for (const std::string_view prefix : {"INT:", "UINT:", "FLOAT:", "TEXT:"}) {
    if (type.starts_with(prefix)) return type.substr(prefix.size());
  }
  if (type == "INT" || type == "UINT") return "N";
  return type == "FLOAT" ? "NUMBER" : type;
}

}  // namespace

std::string HelpFormatter::make_option_opts(const CLI::Option* option) const {
  std::string text = Formatter::make_option_opts(option);
  std::string type = option->get_type_name();
  const std::string usual = option->get_default_str();
  const std::string default_value = usual.empty() ? "" : '=' + usual;
  const std::string start = ' ' + type + default_value;
  if (type.empty() || !text.starts_with(start)) return text;
  const std::string range = take_range(type);
  return text.replace(0, start.size(), ' ' + value_name(type) + default_value + range);
}

}  // namespace gridhall::cli
