set(variables
  PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/end_to_end
  BUILD_FOLDER=${PROJECT_BINARY_DIR}
  CMAKE=${CMAKE_COMMAND}
  CPACK=${CMAKE_CPACK_COMMAND}
  CXX=${CMAKE_CXX_COMPILER})

foreach(name test_find_package test_install test_subproject)
  add_test(NAME Packaging.${name} COMMAND ${GRIDHALL_PYTHON} -B -m unittest ${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(Packaging.${name} PROPERTIES ENVIRONMENT "${variables}" TIMEOUT 1200)
endforeach()
