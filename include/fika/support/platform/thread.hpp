#pragma once

#include <functional>
#include <thread>

namespace fika::platform {

#ifdef __APPLE__

/// A std::jthread with the stack of a main thread. Others get half a megabyte here, which deeply nested input outgrows.
class Thread {
public:
    explicit Thread(std::function<void()> work);
    ~Thread();
    Thread(const Thread&) = delete;
    Thread& operator=(const Thread&) = delete;

private:
    std::function<void()> work_;
    std::thread::native_handle_type id_{};
};

#else

using Thread = std::jthread;

#endif

}  // namespace fika::platform
