add_executable(engine_benchmark engine_benchmark.cpp)
target_link_libraries(engine_benchmark PRIVATE gridhall_engine gridhall_words PkgConfig::sodium)

# A commit that only changes speed leaves this signature alone.
add_test(NAME EngineBenchmark.KeepsItsSignature COMMAND engine_benchmark play 20 made-up:20000)
set_tests_properties(EngineBenchmark.KeepsItsSignature PROPERTIES
  PASS_REGULAR_EXPRESSION "signature 77239b75c102bb63\n")
add_test(NAME EngineBenchmark.ChoosesAsFullGenerationDoes COMMAND engine_benchmark check 100)

add_executable(monsters_fairness monsters_fairness.cpp)
target_link_libraries(monsters_fairness PRIVATE gridhall_engine)

# The system's own comes first, since that is the one that has the system's jsonschema.
find_program(GRIDHALL_PYTHON python3 HINTS /usr/bin REQUIRED)
add_test(NAME BystanderBenchmark.CoversEveryCommand COMMAND ${GRIDHALL_PYTHON}
  ${CMAKE_CURRENT_SOURCE_DIR}/bystander/benchmark.py --coverage --program $<TARGET_FILE:gridhall>)
