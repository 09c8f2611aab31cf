#include <pthread.h>

#include <system_error>
#include <utility>

#include "fika/support/platform/thread.hpp"

namespace fika::platform {

Thread::Thread(std::function<void()> work) : work_(std::move(work)) {
    pthread_attr_t attributes;
    ::pthread_attr_init(&attributes);
    ::pthread_attr_setstacksize(&attributes, std::size_t{8} << 20U);
    const auto run = [](void* self) noexcept -> void* {
        static_cast<Thread*>(self)->work_();
        return nullptr;
    };
    const int error = ::pthread_create(&id_, &attributes, run, this);
    ::pthread_attr_destroy(&attributes);
    if (error != 0) throw std::system_error(error, std::generic_category());
}

Thread::~Thread() { ::pthread_join(id_, nullptr); }

}  // namespace fika::platform
