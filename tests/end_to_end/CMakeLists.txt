find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

file(GLOB suites CONFIGURE_DEPENDS test_*.py)
foreach(suite IN LISTS suites)
  get_filename_component(name ${suite} NAME_WE)
  add_test(NAME EndToEnd.${name} COMMAND Python3::Interpreter -B -m unittest ${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(EndToEnd.${name} PROPERTIES
    ENVIRONMENT GRIDHALL=$<TARGET_FILE:gridhall> TIMEOUT 600)
endforeach()
