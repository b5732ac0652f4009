find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED)
find_package(hwy 1.0 REQUIRED)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)

evochart_library(sim)
target_include_directories(evochart_sim SYSTEM PRIVATE ${RANDOM123_INCLUDE_DIR})
target_link_libraries(evochart_sim
  PUBLIC evochart::hsm evochart::platform
  PRIVATE hwy::hwy pugixml::pugixml ZLIB::ZLIB zstd::libzstd_shared)
# It includes itself once for each instruction set.
set_source_files_properties(chase/lanes/tick.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
