#pragma once

#include <windows.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "fika/support/platform/path.hpp"

/// What the files `*_windows.cpp` share. No other file includes this, since Windows' macros take common words.
namespace fika::platform {

std::wstring to_wide(std::string_view utf8);
std::string to_utf8(std::wstring_view wide);

/// For a function that opens a file.
inline std::wstring system_name(const Path& path) { return system_path(path.native()).native(); }

/// Calls `get(buffer, size)`, which returns the length of its text, or the size that it needs.
template <typename Get>
std::wstring text_from(const Get& get) {
    std::wstring text(MAX_PATH, L'\0');
    for (;;) {
        const DWORD length = get(text.data(), static_cast<DWORD>(text.size()));
        const bool fits = length < text.size();
        text.resize(fits ? length : std::size_t{2} * length);
        if (fits) return text;
    }
}

/// In tenths of a microsecond.
inline std::int64_t ticks_of(FILETIME time) { return std::int64_t{time.dwHighDateTime} << 32U | time.dwLowDateTime; }

[[noreturn]] void fail_with(const Path& path, DWORD error = ::GetLastError());

/// An open handle, or none.
class OwnedHandle {
public:
    OwnedHandle() = default;
    explicit OwnedHandle(HANDLE handle) : handle_(handle == INVALID_HANDLE_VALUE ? nullptr : handle) {}
    OwnedHandle(OwnedHandle&& other) noexcept : handle_(other.release()) {}
    OwnedHandle& operator=(OwnedHandle&& other) noexcept {
        std::swap(handle_, other.handle_);
        return *this;
    }
    ~OwnedHandle() {
        if (handle_ != nullptr) ::CloseHandle(handle_);
    }

    explicit operator bool() const { return handle_ != nullptr; }
    [[nodiscard]] HANDLE get() const { return handle_; }
    HANDLE release() { return std::exchange(handle_, nullptr); }

private:
    HANDLE handle_ = nullptr;
};

/// Lets others do to an open file what they could on Linux.
inline constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

/// Marks a folder as in use until the handle is closed, which it is however the process ends.
OwnedHandle hold_folder(const Path& folder);
bool is_held(const Path& folder);

}  // namespace fika::platform
