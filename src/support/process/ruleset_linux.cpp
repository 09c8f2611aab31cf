#ifdef __linux__

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <stdexcept>

#include "supervisor_linux.hpp"

namespace fika::process::supervisor {
namespace {

constexpr long create_ruleset_call = 444;
constexpr long add_rule_call = 445;
constexpr long restrict_self_call = 446;

enum Right : std::uint64_t {
    may_execute = 1U << 0U,
    may_write = 1U << 1U,
    may_read = 1U << 2U,
    may_list = 1U << 3U,
    may_make_devices = (1U << 6U) | (1U << 11U),
    rights_of_abi_1 = (1U << 13U) - 1,
    may_refer = 1U << 13U,
    may_truncate = 1U << 14U,
    may_reach_sockets = 1U << 16U,
};

std::uint64_t rights_of(unsigned abi) {
    std::uint64_t rights = rights_of_abi_1;
    if (abi >= 2) rights |= may_refer;
    if (abi >= 3) rights |= may_truncate;
    if (abi >= 9) rights |= may_reach_sockets;
    return rights;
}

void allow(const Descriptor& ruleset, const Path& path, std::uint64_t rights) {
    const Descriptor file(::open(path.c_str(), O_PATH | O_CLOEXEC));
    struct stat status {};
    if (file.number() < 0 || ::fstat(file.number(), &status) != 0) return;
    if (!S_ISDIR(status.st_mode)) rights &= may_execute | may_write | may_read | may_truncate;
    // The kernel's structure is the same, but for the padding at the end.
    const struct {
        std::uint64_t rights;
        std::int32_t parent;
    } rule{rights, file.number()};
    constexpr long path_beneath = 1;
    checked(::syscall(add_rule_call, ruleset.number(), path_beneath, &rule, 0L), path.c_str());
}

}  // namespace

unsigned usable_abi(unsigned highest) {
    constexpr long ask_for_version = 1;
    const long abi = ::syscall(create_ruleset_call, nullptr, 0L, ask_for_version);
    if (abi > 0) return std::min(static_cast<unsigned>(abi), highest);
    throw std::runtime_error(errno == EOPNOTSUPP ? "the kernel was started without it"
                                                 : "the kernel lacks it, or a container's profile forbids it");
}

Descriptor make_ruleset(const Restrictions& restrictions, unsigned abi) {
    // Rules for ports would have to name them now, so the supervisor sees to the network.
    constexpr std::uint64_t abstract_sockets_and_signals = 3;
    const struct {
        std::uint64_t files;
        std::uint64_t network;
        std::uint64_t scopes;
    } handled{rights_of(abi), 0, abi >= 6 ? abstract_sockets_and_signals : 0};
    Descriptor ruleset(
        static_cast<int>(checked(::syscall(create_ruleset_call, &handled, sizeof handled, 0L), "making a ruleset")));

    for (const Path& path : restrictions.readable) allow(ruleset, path, may_execute | may_read | may_list);
    // Landlock itself closes the memory, variables and descriptors of other processes in /proc.
    for (const char* folder : {"/proc", "/sys/devices/system/cpu", "/sys/fs/cgroup"})
        allow(ruleset, folder, may_read | may_list);
    for (const char* device : {"/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"})
        allow(ruleset, device, handled.files & (may_read | may_write | may_truncate));
    allow(ruleset, restrictions.scratch, handled.files & ~std::uint64_t{may_make_devices});
    return ruleset;
}

void enforce_ruleset(const Descriptor& ruleset) {
    checked(::syscall(restrict_self_call, ruleset.number(), 0L), "enforcing a ruleset");
}

}  // namespace fika::process::supervisor

#endif
