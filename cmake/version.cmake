# Writes OUTPUT, the source of build_name(). It runs on every build, and leaves the file alone unless
# the commit has changed.

set(name "evochart ${VERSION}")
if(EXISTS ${SOURCE}/.git)
  execute_process(COMMAND git describe --always --dirty --exclude=*
                  WORKING_DIRECTORY ${SOURCE} OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
if(commit)
  string(APPEND name ", commit ${commit}")
endif()
file(CONFIGURE OUTPUT ${OUTPUT} CONTENT [[
#include "evolve/version.hpp"

std::string evochart::evolve::build_name() { return "@name@"; }
]] @ONLY)
