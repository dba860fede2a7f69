gridhall_test(contest_test LINK gridhall_contest SOURCES
  glicko_test.cpp
  pairing_test.cpp
  statistics_test.cpp
)
