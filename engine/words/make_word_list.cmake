# Writes default_words.cpp and common_words.cpp in the working folder, from SCOWL's SOURCES and its
# copyright NOTICE.
cmake_minimum_required(VERSION 3.22)

function(read_corrections sign result)
  file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/corrections.txt lines REGEX "^[${sign}]")
  string(REGEX MATCHALL "[a-z]+" found "${lines}")
  set(${result} ${found} PARENT_SCOPE)
endfunction()
read_corrections(+ added)
read_corrections(- removed)

# The playable words of the sources whose names match a pattern.
function(read_words pattern result)
  set(text "")
  list(FILTER SOURCES INCLUDE REGEX "${pattern}")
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
  list(REMOVE_ITEM words ${removed})
  set(${result} ${words} PARENT_SCOPE)
endfunction()

function(write_source name)
  configure_file(${CMAKE_CURRENT_LIST_DIR}/${name}.in ${name} @ONLY)
  # configure_file leaves an equal file's date alone, and the build would make it again every time.
  file(TOUCH ${name})
endfunction()

read_words("." words)
list(APPEND words ${added})
list(REMOVE_DUPLICATES words)
list(SORT words)
list(JOIN words "\n" words)
file(READ ${NOTICE} notice)
write_source(default_words.cpp)

read_words("(english|american|british)-words.[12]0$" words_20)
read_words("(english|american|british)-words.35$" words_35)
file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/avoided.txt avoided REGEX "^[^#]")
foreach(common words_20 words_35)
  foreach(pattern IN LISTS avoided)
    list(FILTER ${common} EXCLUDE REGEX "^(${pattern})$")
  endforeach()
  list(JOIN ${common} "\n" ${common})
endforeach()
write_source(common_words.cpp)
