# The package's one compiled module. pyproject.toml, at the top of the project, has pip build it.

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
                OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind 2.4 CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
nanobind_add_module(evochart_python NB_SUPPRESS_WARNINGS ${sources})
evochart_configure(evochart_python)
evochart_unite(evochart_python)
target_link_libraries(evochart_python PRIVATE evochart::app)
target_compile_definitions(evochart_python PRIVATE EVOCHART_VERSION="${PROJECT_VERSION}")
set_target_properties(evochart_python PROPERTIES OUTPUT_NAME _native INSTALL_RPATH_USE_LINK_PATH ON)
# Another module in the process may have its own copy of a library that is compiled into ours.
target_link_options(evochart_python PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
install(TARGETS evochart_python LIBRARY DESTINATION evochart COMPONENT python)
