add_executable(sentry library/sentry.cpp)
evochart_configure(sentry)
target_link_libraries(sentry PRIVATE evochart::hsm)

add_test(NAME example.sentry COMMAND sentry)
set_tests_properties(example.sentry PROPERTIES
  PASS_REGULAR_EXPRESSION "^north: Who goes there\\?\nnorth ran 5 steps, south 0\n$")

# For the linters. scripts/test-packages builds and runs it against the installed package.
add_executable(miner EXCLUDE_FROM_ALL world/miner.cpp)
evochart_configure(miner)
target_link_libraries(miner PRIVATE evochart::app)

add_executable(seeds search/seeds.cpp)
evochart_configure(seeds)
target_link_libraries(seeds PRIVATE evochart::evolve)

add_test(NAME example.seeds COMMAND seeds ${PROJECT_SOURCE_DIR}/configs/santa-fe.toml)
set_tests_properties(example.seeds PROPERTIES
  PASS_REGULAR_EXPRESSION "^seed 1: 89 after [0-9]+ generations\n.*\ntest score 89\n$")
