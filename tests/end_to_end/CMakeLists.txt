# The system's own comes first, since that is the one that has the system's jsonschema.
find_program(GRIDHALL_PYTHON python3 HINTS /usr/bin REQUIRED)

set(variables GRIDHALL=$<TARGET_FILE:gridhall> STORE_TEST=$<TARGET_FILE:store_test>
  SANITIZERS=${GRIDHALL_SANITIZE})

file(GLOB suites CONFIGURE_DEPENDS test_*.py)
foreach(suite IN LISTS suites)
  get_filename_component(name ${suite} NAME_WE)
  add_test(NAME EndToEnd.${name} COMMAND ${GRIDHALL_PYTHON} -B -m unittest ${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  # They are the longest, so they start first.
  set_tests_properties(EndToEnd.${name} PROPERTIES
    ENVIRONMENT "${variables}" TIMEOUT 600 COST 100)
endforeach()
