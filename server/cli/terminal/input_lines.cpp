#include "server/cli/terminal/input_lines.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <system_error>
#include <utility>

#include "engine/text.hpp"

namespace gridhall::cli {

InputLines::InputLines(std::string path)
    : path_(std::move(path)),
      descriptor_(path_ == "-" ? STDIN_FILENO : open(path_.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (descriptor_ < 0) throw std::system_error(errno, std::generic_category(), path_);
}

InputLines::~InputLines() {
  if (path_ != "-") close(descriptor_);
}

std::string_view InputLines::peek() {
  const auto has_line = [this] {
    return arrived_.find_first_of("\r\n", arrived_.find_first_not_of(" \t\r\n")) !=
           std::string::npos;
  };
  while (arrived_.size() < longest && !has_line() && read_more()) {
  }
  return arrived_;
}

std::string InputLines::whole(std::size_t max_mebibytes) {
  while (read_more()) {
    if (arrived_.size() > max_mebibytes << 20)
      throw std::runtime_error(fmt::format("{}: it is larger than {} MiB", path_, max_mebibytes));
  }
  return std::exchange(arrived_, {});
}

std::optional<std::string> InputLines::next() {
  while (last_byte_ != EOF) {
    std::string line = read_line();
    if (++number_ == 1 && line.starts_with("\uFEFF")) line.erase(0, 3);
    if (!trim(line).empty()) return line;
  }
  return std::nullopt;
}

bool InputLines::read_more() {
  if (ended_) return false;
  std::array<char, longest> block;
  const ssize_t size = TEMP_FAILURE_RETRY(read(descriptor_, block.data(), block.size()));
  if (size < 0) {
    throw std::system_error(errno, std::generic_category(),
                            path_ == "-" ? "cannot read standard input" : path_);
  }
  arrived_.append(block.data(), static_cast<std::size_t>(size));
  ended_ = size == 0;
  return !ended_;
}

int InputLines::read_byte() {
  if (taken_ == arrived_.size()) {
    arrived_.clear();
    taken_ = 0;
    if (!read_more()) return EOF;
  }
  return static_cast<unsigned char>(arrived_[taken_++]);
}

std::string InputLines::read_line() {
  std::string line;
  while (true) {
    const bool after_return = std::exchange(last_byte_, read_byte()) == '\r';
    if (last_byte_ == '\n' && after_return) continue;
    if (last_byte_ == '\n' || last_byte_ == '\r' || last_byte_ == EOF) return line;
    if (line.size() < longest) line += static_cast<char>(last_byte_);
  }
}

}  // namespace gridhall::cli
