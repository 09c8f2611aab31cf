#pragma once

/// The system that this executable is built for.
namespace fika::platform {

#ifdef __linux__
inline constexpr bool on_linux = true;
#else
inline constexpr bool on_linux = false;
#endif

#ifdef _WIN32
inline constexpr bool on_windows = true;
using Handle = void*;
inline constexpr Handle no_handle = nullptr;
#else
inline constexpr bool on_windows = false;
/// Of an open file.
using Handle = int;
inline constexpr Handle no_handle = -1;
#endif

/// Between the elements of `PATH` or of a class path.
inline constexpr char list_separator = on_windows ? ';' : ':';

/// The launcher in a JDK.
inline constexpr const char* java_program = on_windows ? "bin/java.exe" : "bin/java";

}  // namespace fika::platform
