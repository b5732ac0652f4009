find_package(benchmark REQUIRED)
# MSM in Boost 1.74 does not compile as C++20.
find_package(Boost 1.81 REQUIRED CONFIG)

set(combat_chart ${PROJECT_SOURCE_DIR}/configs/charts/combat.chart)
set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})
add_custom_command(OUTPUT ${generated}/combat.hpp
  COMMAND evochart show ${combat_chart} --format cpp > ${generated}/combat.hpp
  DEPENDS evochart ${combat_chart})

add_executable(dispatch_bench dispatch.cpp ${generated}/combat.hpp)
evochart_configure(dispatch_bench)
target_include_directories(dispatch_bench SYSTEM PRIVATE ${generated})
target_compile_definitions(dispatch_bench PRIVATE EVOCHART_COMBAT_CHART="${combat_chart}")
target_link_libraries(dispatch_bench PRIVATE evochart::hsm benchmark::benchmark_main Boost::headers)

file(GLOB suite_sources CONFIGURE_DEPENDS suite/*.cpp)
add_executable(suite_bench ${suite_sources})
evochart_configure(suite_bench)
evochart_unite(suite_bench)
target_link_libraries(suite_bench PRIVATE evochart::app)

add_executable(flat_ant flat_ant.cpp)
evochart_configure(flat_ant)
target_link_libraries(flat_ant PRIVATE evochart::sim)
