# NAME.cpp is built as fuzz_NAME. Its test tries `runs` inputs, derived from those in corpus/NAME.
function(gridhall_fuzzer name library runs)
  add_executable(fuzz_${name} ${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE ${library})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)

  # Given a folder in place of a list, libFuzzer would add its own inputs to it.
  file(GLOB corpus CONFIGURE_DEPENDS corpus/${name}/*)
  list(JOIN corpus , corpus)
  add_test(NAME Fuzz.${name} COMMAND fuzz_${name} -seed=1 -runs=${runs} -seed_inputs=${corpus})
  set_tests_properties(Fuzz.${name} PROPERTIES TIMEOUT 300)
endfunction()

gridhall_fuzzer(export gridhall_world 2000)
gridhall_fuzzer(gcg gridhall_engine 10000)
gridhall_fuzzer(http_fields gridhall_net 20000)
gridhall_fuzzer(lua_saved gridhall_protocol 5000)
gridhall_fuzzer(proxy_header gridhall_net 20000)
gridhall_fuzzer(request_lines gridhall_world 2000)
gridhall_fuzzer(requests gridhall_world 150)
gridhall_fuzzer(scrabble_equipment gridhall_engine 5000)
gridhall_fuzzer(scrabble_lexicon gridhall_engine 3000)
gridhall_fuzzer(scrabble_notation gridhall_engine 5000)
gridhall_fuzzer(submission gridhall_sandbox 3000)
