# What `cmake --install` lays down. No path in it is absolute, so the tree may be moved.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/evochart)
set(header_dir ${CMAKE_INSTALL_INCLUDEDIR}/evochart)
set(module_dir ${CMAKE_INSTALL_LIBDIR}/evochart)

# API headers must keep working for good, and docs/reference/library.md lists them. SUPPORT headers
# are there only because those include them. Neither kind may include another library's.
function(evochart_install_component component)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LIBRARIES;API;SUPPORT")
  foreach(name IN LISTS arg_LIBRARIES)
    set_target_properties(evochart_${name} PROPERTIES EXPORT_NAME ${name})
    install(TARGETS evochart_${name} EXPORT evochart-${component} INCLUDES DESTINATION ${header_dir})
  endforeach()
  install(EXPORT evochart-${component} NAMESPACE evochart:: DESTINATION ${package_dir}
          FILE ${component}-targets.cmake)
  foreach(header IN LISTS arg_API arg_SUPPORT)
    cmake_path(GET header PARENT_PATH folder)
    install(FILES ${header} DESTINATION ${header_dir}/${folder})
  endforeach()
endfunction()

evochart_install_component(hsm
  LIBRARIES hsm
  API hsm/agent.hpp hsm/behaviour.hpp hsm/builder.hpp hsm/chart.hpp hsm/error.hpp hsm/machine.hpp
      hsm/model.hpp hsm/names.hpp hsm/program.hpp hsm/snapshot.hpp
      hsm/formats/formats.hpp hsm/formats/notation.hpp hsm/formats/text.hpp
  SUPPORT hsm/choice.hpp hsm/evaluate.hpp hsm/recogniser.hpp hsm/step.hpp hsm/table.hpp hsm/walker.hpp)

configure_file(cmake/evochart-config.cmake.in package/evochart-config.cmake @ONLY)
write_basic_package_version_file(package/evochart-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/package/evochart-config.cmake
              ${PROJECT_BINARY_DIR}/package/evochart-config-version.cmake
        DESTINATION ${package_dir})

# In the checkout's layout, so that the manual's links hold.
set(doc_dir ${CMAKE_INSTALL_DATAROOTDIR}/doc/evochart)
install(FILES LICENSE README.md DESTINATION ${doc_dir})
install(FILES hsm/formats/xstate.mjs DESTINATION ${doc_dir}/hsm/formats)
install(DIRECTORY configs docs examples DESTINATION ${doc_dir}
        REGEX "/examples/(CMakeLists\\.txt|[^/]+/(build|runs|__pycache__|\\.godot))$" EXCLUDE)

if(NOT EVOCHART_APP)
  return()
endif()

evochart_install_component(app
  LIBRARIES platform sim evolve web app
  API app/cli.hpp evolve/records.hpp evolve/run.hpp
      sim/actor.hpp sim/binding.hpp sim/built_in_worlds.hpp sim/episode_world.hpp sim/inputs.hpp
      sim/palette.hpp sim/random.hpp sim/recording.hpp sim/roles.hpp sim/settings.hpp sim/world.hpp
  SUPPORT sim/trace.hpp)

install(TARGETS evochart)

# The command writes these when it is built.
if(NOT CMAKE_CROSSCOMPILING)
  set(completion ${PROJECT_BINARY_DIR}/app/completion)
  set(share ${CMAKE_INSTALL_DATAROOTDIR})
  install(FILES ${completion}.bash DESTINATION ${share}/bash-completion/completions RENAME evochart)
  install(FILES ${completion}.zsh DESTINATION ${share}/zsh/site-functions RENAME _evochart)
  install(FILES ${completion}.fish DESTINATION ${share}/fish/vendor_completions.d RENAME evochart.fish)
endif()

if(TARGET evochart_mpi)
  install(TARGETS evochart_mpi LIBRARY DESTINATION ${module_dir})
  target_link_directories(evochart_app INTERFACE $<INSTALL_INTERFACE:${module_dir}>)
  set_target_properties(evochart_mpi PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  file(RELATIVE_PATH to_module ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/evochart)
  set_property(TARGET evochart APPEND PROPERTY INSTALL_RPATH $ORIGIN/${to_module})
endif()
# A run path that CMake means to rewrite is padded with empty entries, and the loader takes those
# for the current folder. So the command is built with its final one.
set_target_properties(evochart PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)
