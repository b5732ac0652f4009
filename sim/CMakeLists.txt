find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED)
find_package(hwy 1.0 REQUIRED)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)

if(TARGET zstd::libzstd_shared)
  set(zstd_target zstd::libzstd_shared)
else()
  set(zstd_target zstd::libzstd_static)
endif()

evochart_library(sim)
target_include_directories(evochart_sim SYSTEM PRIVATE ${RANDOM123_INCLUDE_DIR})
target_link_libraries(evochart_sim
  PUBLIC evochart::hsm evochart::platform
  PRIVATE hwy::hwy pugixml::pugixml ZLIB::ZLIB ${zstd_target})
# It includes itself once for each instruction set.
set_source_files_properties(chase/lanes/tick.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# On Windows g++ keeps wide vectors on a stack that it has not aligned for them.
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  target_compile_options(evochart_sim PRIVATE -Wa,-muse-unaligned-vector-move)
endif()
