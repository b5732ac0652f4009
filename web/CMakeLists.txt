find_program(EVOCHART_NODE NAMES node nodejs REQUIRED)

# The browser tests spend their time in Chromium, where our sanitizers see nothing.
if(EVOCHART_TESTS AND NOT EVOCHART_SANITIZE)
  set(install_flags --dev)
endif()

file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS src/*)
set(names viewer experiment duel editor)
foreach(name IN LISTS names)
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

# Lets a target include NAME.inc, the rows of web::EmbeddedFile for some files of a folder.
function(evochart_embed target name folder)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/generated/${name}.inc)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/generated)
  list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE files)
  add_custom_command(OUTPUT ${output}
    COMMAND ${EVOCHART_NODE} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.js ${output} ${ARGN}
    DEPENDS ${files} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.js
    WORKING_DIRECTORY ${folder}
    COMMENT "Embedding the ${name}"
    VERBATIM)
  add_custom_target(evochart_${name} DEPENDS ${output})
  add_dependencies(${target} evochart_${name})
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
endfunction()

add_library(evochart_web STATIC pages.cpp)
add_library(evochart::web ALIAS evochart_web)
evochart_configure(evochart_web)
evochart_optimise_lightly(evochart_web)
list(TRANSFORM names APPEND .html)
evochart_embed(evochart_web pages ${CMAKE_CURRENT_BINARY_DIR} ${names})
