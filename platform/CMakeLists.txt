# The headers here are the interface, and name no type of any one system. windows/ implements them,
# and so does posix/ together with linux/ or macos/.
if(WIN32)
  evochart_library(platform windows)
  target_link_libraries(evochart_platform PRIVATE bcrypt shell32 ws2_32)
elseif(APPLE)
  evochart_library(platform posix macos)
else()
  evochart_library(platform posix linux)
  target_link_libraries(evochart_platform PRIVATE ${CMAKE_DL_LIBS})
endif()
