# The toolchain of the presets that need clang. Debian 12's plain clang++ is too old.

execute_process(COMMAND ${CMAKE_CURRENT_LIST_DIR}/../scripts/clang-version
                OUTPUT_VARIABLE clang_version OUTPUT_STRIP_TRAILING_WHITESPACE)
find_program(CMAKE_CXX_COMPILER NAMES clang++-${clang_version} clang++ REQUIRED)
