find_program(GRIDHALL_NODE node REQUIRED)
find_program(GRIDHALL_NPM npm REQUIRED)

set(installed ${CMAKE_CURRENT_SOURCE_DIR}/node_modules/.package-lock.json)
add_custom_command(
  OUTPUT ${installed}
  COMMAND ${GRIDHALL_NPM} ci --no-audit --no-fund --silent
  DEPENDS package-lock.json
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Installing playwright-core"
  VERBATIM)
add_custom_target(browser_driver ALL DEPENDS ${installed})

file(GLOB suites CONFIGURE_DEPENDS *.test.mjs)
foreach(suite IN LISTS suites)
  get_filename_component(name ${suite} NAME_WE)
  add_test(NAME Browser.${name} COMMAND ${GRIDHALL_NODE} ${suite})
  set_tests_properties(Browser.${name} PROPERTIES
    ENVIRONMENT "GRIDHALL=$<TARGET_FILE:gridhall>" RESOURCE_LOCK chromium SKIP_RETURN_CODE 77
    TIMEOUT 600)
endforeach()
