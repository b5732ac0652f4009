// Which system this is, for the few choices of wording and syntax that follow from it.
#pragma once

namespace evochart::platform {

#ifdef _WIN32
inline constexpr bool is_windows = true;
#else
inline constexpr bool is_windows = false;
#endif

}  // namespace evochart::platform
