# The compiler settings that every target of this project shares.

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  find_program(EVOCHART_CCACHE ccache)
  if(EVOCHART_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # The base directory lets one cache serve every clone.
    set(CMAKE_CXX_COMPILER_LAUNCHER
        ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${EVOCHART_CCACHE})
  endif()
endif()

function(evochart_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  if(MSVC)
    # It fuses no multiply-add unless asked to. 5030 and 4068 are for g++'s attributes and pragmas.
    target_compile_options(${target} PRIVATE /utf-8 /bigobj /permissive- /Zc:__cplusplus /fp:precise /wd5030 /wd4068
                           $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
  elseif(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # Fused multiply-add would make results depend on the instruction set.
    target_compile_options(${target} PRIVATE -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow
                           -Wno-missing-field-initializers $<$<BOOL:${EVOCHART_WERROR}>:-Werror>)
  endif()
  if(WIN32)
    target_compile_definitions(${target} PRIVATE _WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN NOMINMAX NOGDI
                               _CRT_SECURE_NO_WARNINGS)
  endif()
  # A game's code is often a shared library that its engine loads, and so is the Python module.
  get_target_property(type ${target} TYPE)
  if(type MATCHES "^(STATIC|OBJECT)_LIBRARY$")
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    if(LINUX)
      target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-fno-semantic-interposition>)
    endif()
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # g++ 12 reports these inside std::string and std::optional where nothing is wrong.
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized)
  endif()
  if(EVOCHART_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=${EVOCHART_SANITIZE} -fno-sanitize-recover=all)
    target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
    target_link_options(${target} PUBLIC -fsanitize=${EVOCHART_SANITIZE})
  endif()
endfunction()

# For code on no hot path, which then compiles much sooner.
function(evochart_optimise_lightly target)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
endfunction()

# Compiles a target's sources in batches, and never two folders together. Parsing the libraries'
# headers once a file would take most of the build's time.
function(evochart_unite target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE folder)
    cmake_path(GET folder PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER "in_${folder}" folder)
    math(EXPR batch "(0${count_${folder}}) / ${EVOCHART_BATCH}")
    math(EXPR count_${folder} "0${count_${folder}} + 1")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder}_${batch})
  endforeach()
endfunction()

# Makes evochart::<name> from every source file below the current folder, or below those of its
# subfolders that follow the name. main.cpp and the chart formats are built apart.
function(evochart_library name)
  set(patterns *.cpp)
  if(ARGN)
    list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  endif()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  list(FILTER sources EXCLUDE REGEX "/(main\\.cpp|hsm/formats/.*)$")
  add_library(evochart_${name} STATIC ${sources})
  add_library(evochart::${name} ALIAS evochart_${name})
  evochart_configure(evochart_${name})
  evochart_unite(evochart_${name})
endfunction()
