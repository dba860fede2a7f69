#pragma once

#include <span>
#include <string_view>

namespace gridhall::web {

struct PageFile {
  std::string_view path;
  std::string_view digest;
  std::string_view bytes;
};

/// The folder `page`, as it was when the program was built.
std::span<const PageFile> page_files();

}  // namespace gridhall::web
