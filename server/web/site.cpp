#include "server/web/site.hpp"

#include "server/web/page_files.hpp"

namespace gridhall::web {
namespace {

std::string media_type(std::string_view path) {
  if (path.ends_with(".html")) return "text/html; charset=utf-8";
  if (path.ends_with(".css")) return "text/css; charset=utf-8";
  if (path.ends_with(".js")) return "text/javascript; charset=utf-8";
  return "image/svg+xml";
}

}  // namespace

Site::Site() {
  for (const PageFile& file : page_files()) {
    add(std::string(file.path == "/index.html" ? "/" : file.path), [&file] {
      return Content{.type = media_type(file.path),
                     .body = std::string(file.bytes),
                     .version = std::string(file.digest)};
    });
  }
}

void Site::add(std::string path, Route route) { routes_[std::move(path)] = std::move(route); }

Content Site::get(std::string_view path) const {
  const auto found = routes_.find(path);
  if (found == routes_.end()) return {.status = 404, .body = "There is no such page.\n"};
  return found->second();
}

}  // namespace gridhall::web
