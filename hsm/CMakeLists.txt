find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(pugixml REQUIRED)
# Not every package of utfcpp has a CMake file, and those that do differ on its target's name.
find_path(UTFCPP_INCLUDE_DIR utf8/checked.h PATH_SUFFIXES utf8cpp REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

evochart_library(hsm)
# Reading and writing charts is half the code, and on no hot path.
file(GLOB_RECURSE format_sources CONFIGURE_DEPENDS formats/*.cpp)
add_library(evochart_formats OBJECT ${format_sources})
evochart_configure(evochart_formats)
evochart_unite(evochart_formats)
evochart_optimise_lightly(evochart_formats)
target_include_directories(evochart_formats SYSTEM PRIVATE ${UTFCPP_INCLUDE_DIR})
target_link_libraries(evochart_formats PRIVATE fmt::fmt nlohmann_json::nlohmann_json pugixml::pugixml)
target_sources(evochart_hsm PRIVATE $<TARGET_OBJECTS:evochart_formats>)

target_include_directories(evochart_hsm SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(evochart_hsm
  PUBLIC fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
  PRIVATE pugixml::pugixml)

# Apple's std::from_chars() reads no doubles.
if(APPLE)
  find_path(FAST_FLOAT_INCLUDE_DIR fast_float/fast_float.h REQUIRED)
  target_include_directories(evochart_formats SYSTEM PRIVATE ${FAST_FLOAT_INCLUDE_DIR})
  target_include_directories(evochart_hsm SYSTEM PUBLIC $<BUILD_INTERFACE:${FAST_FLOAT_INCLUDE_DIR}>)
endif()
