# Writes the example configs into `output` as rows of {path, bytes}, for `evochart init --examples`.
# The Godot addon is among them, which `init --godot` takes from there.
function(evochart_embed_examples output)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
       ${PROJECT_SOURCE_DIR}/configs/* ${PROJECT_SOURCE_DIR}/examples/forager/*
       ${PROJECT_SOURCE_DIR}/examples/godot/* ${PROJECT_SOURCE_DIR}/examples/heist/*)
  list(FILTER files INCLUDE REGEX "\\.(toml|chart|txt|tmx|tsx|tsv|py|png|gd|tscn|godot|gdignore)$")
  list(FILTER files EXCLUDE REGEX "/runs/[^.]|/\\.godot/")
  set(rows "")
  foreach(file IN LISTS files)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${file})
    file(READ ${PROJECT_SOURCE_DIR}/${file} digits HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${digits}")
    string(REGEX REPLACE "^(configs|examples)/" "" path ${file})
    string(APPEND rows "{\"${path}\", \"${bytes}\"s},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${output} CONTENT "@rows@" @ONLY)
endfunction()
