find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# One program a source folder, so that work on one needs no build of those above it.
function(evochart_tests folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  evochart_test_program(${folder} evochart::${folder} ${sources})
endfunction()

function(evochart_test_program folder library)
  add_executable(${folder}_tests ${ARGN})
  evochart_configure(${folder}_tests)
  # Parsing GoogleTest once a file, and optimising tests, would take most of the build's time.
  set_target_properties(${folder}_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE ${EVOCHART_BATCH})
  target_compile_options(${folder}_tests PRIVATE -O0)
  target_link_libraries(${folder}_tests PRIVATE ${library} GTest::gmock_main rapidcheck)
  gtest_discover_tests(${folder}_tests
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    DISCOVERY_MODE PRE_TEST
    PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
endfunction()

evochart_tests(platform)
evochart_tests(hsm)
evochart_tests(sim)
evochart_tests(evolve)
evochart_tests(app)

# These spend their time in outside programs, where our sanitizers see nothing.
if(NOT EVOCHART_SANITIZE)
  # Not recursive: node_modules lies below.
  file(GLOB export_sources CONFIGURE_DEPENDS exports/*.cpp)
  evochart_test_program(exports evochart::evolve ${export_sources})
  target_compile_definitions(exports_tests PRIVATE EVOCHART_CXX="${CMAKE_CXX_COMPILER}"
                             EVOCHART_COMMAND="$<TARGET_FILE:evochart>")
  add_dependencies(exports_tests evochart)

  add_test(NAME web COMMAND ${EVOCHART_NODE} ${PROJECT_SOURCE_DIR}/web/tests/run.js)
  # The longest test, which should start first.
  set_tests_properties(web PROPERTIES COST 100 ENVIRONMENT "EVOCHART_COMMAND=$<TARGET_FILE:evochart>")
endif()

find_package(ZLIB REQUIRED)
target_link_libraries(app_tests PRIVATE ZLIB::ZLIB)
target_sources(app_tests PRIVATE fuzz/readers.cpp fuzz/readers_test.cpp)
add_dependencies(app_tests evochart)
if(EVOCHART_SANITIZE)
  target_compile_definitions(app_tests PRIVATE EVOCHART_SANITIZED)
endif()
target_compile_definitions(app_tests PRIVATE EVOCHART_COMMAND="$<TARGET_FILE:evochart>")

# Tests of the command that need some large outside program, so that only a script builds and runs
# them: scripts/test-engines those with Godot 4, and scripts/test-windows those with Wine.
foreach(folder godot windows)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/windows/game\\.cpp$")
  add_executable(${folder}_tests EXCLUDE_FROM_ALL ${sources} app/workspace.cpp)
  evochart_configure(${folder}_tests)
  set_target_properties(${folder}_tests PROPERTIES UNITY_BUILD ON)
  target_compile_options(${folder}_tests PRIVATE -O0)
  target_link_libraries(${folder}_tests PRIVATE evochart::sim GTest::gmock_main)
  target_compile_definitions(${folder}_tests PRIVATE EVOCHART_COMMAND="$<TARGET_FILE:evochart>")
  add_dependencies(${folder}_tests evochart)
endforeach()

find_package(nlohmann_json REQUIRED)
add_executable(game EXCLUDE_FROM_ALL windows/game.cpp)
evochart_configure(game)
target_compile_options(game PRIVATE -O0)
target_link_libraries(game PRIVATE nlohmann_json::nlohmann_json)
target_compile_definitions(windows_tests PRIVATE EVOCHART_GAME="$<TARGET_FILE:game>")
add_dependencies(windows_tests game)

# The sanitizers bring an allocator of their own.
if(NOT EVOCHART_SANITIZE)
  add_executable(allocation_tests allocation/allocation_test.cpp)
  evochart_configure(allocation_tests)
  target_compile_options(allocation_tests PRIVATE -O0)
  target_link_libraries(allocation_tests PRIVATE evochart::hsm GTest::gtest_main)
  add_test(NAME allocation COMMAND allocation_tests)
endif()
