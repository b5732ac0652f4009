# The headers here are the interface, and name no type of any one system. posix/ implements them,
# with some calls that only Linux has.
evochart_library(platform)
target_link_libraries(evochart_platform PRIVATE ${CMAKE_DL_LIBS})
