find_package(CLI11 2.1 REQUIRED)
find_package(spdlog REQUIRED)
find_package(ZLIB REQUIRED)

# cpp-httplib has a CMake package if CMake installed it, and a .pc file if Meson did, as on Debian.
find_package(httplib CONFIG QUIET)
if(httplib_FOUND)
  set(httplib_target httplib::httplib)
else()
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(evochart_httplib REQUIRED IMPORTED_TARGET cpp-httplib)
  set(httplib_target PkgConfig::evochart_httplib)
endif()
# The installed package must look for the same one.
set(EVOCHART_HTTPLIB_TARGET ${httplib_target} PARENT_SCOPE)

evochart_library(app)
target_link_libraries(evochart_app
  PUBLIC evochart::evolve
  PRIVATE evochart::web $<BUILD_INTERFACE:CLI11::CLI11> ${httplib_target} spdlog::spdlog
          ZLIB::ZLIB)
# For `init --examples`. The Godot addon is among them, which `init --godot` takes from there.
file(GLOB_RECURSE examples CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/configs/* ${PROJECT_SOURCE_DIR}/examples/forager/*
     ${PROJECT_SOURCE_DIR}/examples/godot/* ${PROJECT_SOURCE_DIR}/examples/heist/*)
list(FILTER examples INCLUDE REGEX "\\.(toml|chart|txt|tmx|tsx|tsv|py|png|gd|tscn|godot|gdignore)$")
list(FILTER examples EXCLUDE REGEX "/runs/[^.]|/\\.godot/")
evochart_embed(evochart_app examples ${PROJECT_SOURCE_DIR} ${examples})
target_compile_definitions(evochart_app PRIVATE EVOCHART_VERSION="${PROJECT_VERSION}")
# Nothing here is on a hot path, and most files use the JSON library, which is slow to parse.
math(EXPR batch "${EVOCHART_BATCH} * 3 / 2")
set_target_properties(evochart_app PROPERTIES UNITY_BUILD_MODE BATCH UNITY_BUILD_BATCH_SIZE ${batch})
set_source_files_properties(cli.cpp server/server.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
evochart_optimise_lightly(evochart_app)

add_executable(evochart main.cpp)
evochart_configure(evochart)
target_link_libraries(evochart PRIVATE evochart::app)
set_target_properties(evochart PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# The limits on nesting are set for Linux's stack of 8 MiB.
set(manifest ${PROJECT_SOURCE_DIR}/platform/windows/evochart.manifest)
if(MSVC)
  target_sources(evochart PRIVATE ${manifest})
  target_link_options(evochart PRIVATE /STACK:0x800000)
elseif(WIN32)
  enable_language(RC)
  set(resource ${PROJECT_SOURCE_DIR}/platform/windows/manifest.rc)
  target_sources(evochart PRIVATE ${resource})
  set_source_files_properties(${resource} PROPERTIES OBJECT_DEPENDS ${manifest})
  target_link_options(evochart PRIVATE LINKER:--stack,0x800000)
endif()

if(EVOCHART_INSTALL AND NOT CMAKE_CROSSCOMPILING)
  foreach(shell bash zsh fish)
    add_custom_command(TARGET evochart POST_BUILD
      COMMAND evochart completion ${shell} > completion.${shell}
      BYPRODUCTS completion.${shell}
      VERBATIM)
  endforeach()
endif()

# A module that is loaded only under a launcher, so that evochart itself does not depend on MPI.
if(EVOCHART_MPI AND LINUX AND NOT EVOCHART_SANITIZE)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI COMPONENTS CXX)
endif()
if(EVOCHART_MPI AND MPI_CXX_FOUND)
  add_library(evochart_mpi MODULE cluster/mpi/main.cpp)
  evochart_configure(evochart_mpi)
  target_link_libraries(evochart_mpi PRIVATE MPI::MPI_CXX)
  set_target_properties(evochart_mpi PROPERTIES
    PREFIX "" OUTPUT_NAME evochart-mpi LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  add_dependencies(evochart_app evochart_mpi)
  # This puts the module on the run path of a program with a main() of its own.
  target_link_directories(evochart_app INTERFACE $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}>)
endif()

# Breeding allocates many small blocks, often freed by another thread. Sanitizers bring their own
# allocator, and on other systems linking one does not replace the system's.
if(LINUX AND NOT EVOCHART_SANITIZE)
  find_package(mimalloc QUIET)
endif()
if(TARGET mimalloc)
  target_link_libraries(evochart PRIVATE mimalloc)
endif()
