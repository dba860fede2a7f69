# Each NAME.cpp here is a libFuzzer target, built as fuzz_NAME.
function(gridhall_fuzzer name library)
  add_executable(fuzz_${name} ${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE ${library})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endfunction()

gridhall_fuzzer(export gridhall_world)
gridhall_fuzzer(gcg gridhall_engine)
gridhall_fuzzer(request_lines gridhall_world)
gridhall_fuzzer(requests gridhall_world)
gridhall_fuzzer(scrabble_equipment gridhall_engine)
gridhall_fuzzer(scrabble_lexicon gridhall_engine)
gridhall_fuzzer(scrabble_notation gridhall_engine)
