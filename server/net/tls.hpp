#pragma once

#include "server/net/asio.hpp"

namespace gridhall::net {

/// From PEM files. Throws a one-line error that names the file at fault.
asio::ssl::context make_tls_context(const std::string& certificate_file,
                                    const std::string& key_file);

}  // namespace gridhall::net
