# The install component "server", and the Debian package that holds it.
include(GNUInstallDirs)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME server)
set(doc_folder ${CMAKE_INSTALL_DATAROOTDIR}/doc/gridhall)

install(TARGETS gridhall)
install(FILES gridhall.service gridhall-worker.service DESTINATION lib/systemd/system)
install(FILES gridhall.toml DESTINATION ${doc_folder})
install(FILES ${GRIDHALL_SCOWL_NOTICE} DESTINATION ${doc_folder} RENAME SCOWL-copyright)
# These libraries are compiled in, so no dependency brings their notices.
install(FILES /usr/share/doc/libcli11-dev/copyright DESTINATION ${doc_folder}
        RENAME CLI11-copyright OPTIONAL)
install(FILES /usr/share/doc/nlohmann-json3-dev/copyright DESTINATION ${doc_folder}
        RENAME nlohmann-json-copyright OPTIONAL)

# Only in the package, as cmake --install would overwrite the operator's edits.
install(FILES gridhall.toml DESTINATION /etc/gridhall PERMISSIONS OWNER_READ OWNER_WRITE
        COMPONENT conffile EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_INSTALL_CMAKE_PROJECTS
  ${PROJECT_BINARY_DIR} Gridhall server /
  ${PROJECT_BINARY_DIR} Gridhall conffile /)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_NAME gridhall)
set(CPACK_PACKAGE_CONTACT "Gridhall maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "game server for people and bots")
set(CPACK_PACKAGE_DESCRIPTION
"Gridhall hosts Scrabble, a monster grid and games written in Lua, over TCP and
in a browser, with ratings, tournaments and arenas of handed-in bots. To start
the service, run systemctl enable --now gridhall.")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/debian/open_folders.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# For the kill that reloads the service.
set(CPACK_DEBIAN_PACKAGE_DEPENDS procps)
# For running bots, for verifying TLS services, and for PostgreSQL to know the service's user.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "bubblewrap (>= 0.8), ca-certificates, libnss-systemd")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "python3, nodejs, g++, default-jdk-headless, golang-go, cargo")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA conffiles postinst postrm prerm)
list(TRANSFORM CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/debian/)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
