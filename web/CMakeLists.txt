find_program(EVOCHART_NODE NAMES node nodejs REQUIRED)

# The browser tests spend their time in Chromium, where our sanitizers see nothing.
if(EVOCHART_TESTS AND NOT EVOCHART_SANITIZE)
  set(install_flags --dev)
endif()

file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS src/*)
foreach(name viewer experiment duel editor)
  set(page ${CMAKE_CURRENT_BINARY_DIR}/${name}.html)
  list(APPEND pages ${page})
  list(APPEND bundling COMMAND ${EVOCHART_NODE} bundle.js src/${name}/main.tsx ${page})
endforeach()
add_custom_command(OUTPUT ${pages}
  COMMAND ${EVOCHART_NODE} install.js ${install_flags}
  ${bundling}
  DEPENDS ${page_sources} bundle.js install.js package-lock.json tsconfig.json
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Bundling the pages"
  VERBATIM)

add_library(evochart_web STATIC pages.cpp ${pages})
add_library(evochart::web ALIAS evochart_web)
evochart_configure(evochart_web)
set_target_properties(evochart_web PROPERTIES UNITY_BUILD OFF)
target_compile_definitions(evochart_web PRIVATE EVOCHART_PAGES="${CMAKE_CURRENT_BINARY_DIR}")
set_source_files_properties(pages.cpp PROPERTIES OBJECT_DEPENDS "${pages}")
