# Eigen 5 refuses a request for 3.4, and Eigen 3.4 a range that takes in 5.
find_package(Eigen3 REQUIRED NO_MODULE)
if(Eigen3_VERSION VERSION_LESS 3.4)
  message(FATAL_ERROR "Eigen 3.4 or later is needed, and ${Eigen3_DIR} has ${Eigen3_VERSION}")
endif()
find_package(SQLite3 REQUIRED)
# CMake 4.3 renamed the target, and warns of the old name.
if(NOT TARGET SQLite3::SQLite3)
  add_library(SQLite3::SQLite3 ALIAS SQLite::SQLite3)
endif()
# A static oneTBB needs this, and does not ask for it.
find_package(Threads REQUIRED)
find_package(TBB REQUIRED)
find_package(tomlplusplus 3.3 REQUIRED)

evochart_library(evolve)
target_link_libraries(evochart_evolve
  PUBLIC evochart::sim $<BUILD_INTERFACE:Eigen3::Eigen>
  PRIVATE SQLite3::SQLite3 TBB::tbb tomlplusplus::tomlplusplus)

set(version_source ${CMAKE_CURRENT_BINARY_DIR}/version.cpp)
set(write_version ${CMAKE_COMMAND} -DVERSION=${PROJECT_VERSION} -DSOURCE=${PROJECT_SOURCE_DIR}
    -DOUTPUT=${version_source} -P ${PROJECT_SOURCE_DIR}/cmake/version.cmake)
# Now as well, for the tools that read the sources without building them.
execute_process(COMMAND ${write_version})
add_custom_target(evochart_version COMMAND ${write_version} BYPRODUCTS ${version_source} VERBATIM)
target_sources(evochart_evolve PRIVATE ${version_source})
add_dependencies(evochart_evolve evochart_version)

if(EVOCHART_SANITIZE MATCHES thread)
  target_compile_definitions(evochart_evolve PRIVATE EVOCHART_PLAIN_THREADS)
endif()
