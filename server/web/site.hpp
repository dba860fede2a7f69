#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace gridhall::web {

struct Content {
  unsigned status = 200;
  std::string type = "text/plain; charset=utf-8";
  std::string body;
  /// If there is one, a browser that has this version is not sent the body again.
  std::string version;
};

/// What GET can fetch: the page's files, and any routes that are added.
class Site {
 public:
  /// Called on the core's thread.
  using Route = std::function<Content()>;

  Site();

  void add(std::string path, Route route);
  Content get(std::string_view path) const;

 private:
  std::map<std::string, Route, std::less<>> routes_;
};

}  // namespace gridhall::web
