# Writes default_words.cpp in the working folder, from SCOWL's SOURCES and its copyright NOTICE.
cmake_minimum_required(VERSION 3.22)

set(text "")
foreach(list IN LISTS SOURCES)
  file(READ ${list} part)
  string(APPEND text "${part}")
endforeach()

# English tiles have no accents.
foreach(fold "a:à|á|â|ä|å" "c:ç" "e:è|é|ê|ë" "i:í|î|ï" "n:ñ" "o:ó|ô|ö|ø" "u:ù|ú|û|ü")
  string(REGEX MATCH "(.):(.*)" fold "${fold}")
  string(REGEX REPLACE "${CMAKE_MATCH_2}" "${CMAKE_MATCH_1}" text "${text}")
endforeach()

# Capitals mark names and symbols, and apostrophes mark possessives.
string(REPLACE "\n" ";" words "${text}")
list(FILTER words INCLUDE REGEX "^[a-z][a-z]+$")
string(REPEAT "." 16 too_long)
list(FILTER words EXCLUDE REGEX "^${too_long}")

function(read_corrections sign result)
  file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/corrections.txt lines REGEX "^[${sign}]")
  string(REGEX MATCHALL "[a-z]+" found "${lines}")
  set(${result} ${found} PARENT_SCOPE)
endfunction()
read_corrections(+ added)
read_corrections(- removed)
list(APPEND words ${added})
list(REMOVE_DUPLICATES words)
list(REMOVE_ITEM words ${removed})
list(SORT words)

list(JOIN words "\n" words)
file(READ ${NOTICE} notice)
configure_file(${CMAKE_CURRENT_LIST_DIR}/default_words.cpp.in default_words.cpp @ONLY)
# configure_file leaves an equal file's date alone, and the build would make it again every time.
file(TOUCH default_words.cpp)
