# Each NAME.cpp here is a libFuzzer target, built as fuzz_NAME.
function(gridhall_fuzzer name library)
  add_executable(fuzz_${name} ${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE ${library})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endfunction()

gridhall_fuzzer(gcg gridhall_engine)
