#include "fika/execution/sandbox/confinement.hpp"

#include <arpa/inet.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <thread>

#include <gmock/gmock.h>

#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/process/child.hpp"
#include "fika/support/process/temporary_folder.hpp"
#include "helpers/confinement.hpp"
#include "helpers/files.hpp"

namespace fika::sandbox {
namespace {

using process::Child;
using process::TemporaryFolder;

/// Python makes system calls that Java cannot. `attempt` prints the names of those that the system does not refuse.
constexpr std::string_view python_prelude = R"(
import ctypes, fcntl, os, resource, signal, socket, struct, sys, time
from socket import AF_INET, AF_INET6, AF_UNIX, SOCK_DGRAM, socket as Socket
libc = ctypes.CDLL(None, use_errno=True)
def call(function, *arguments):
    if function(*arguments) < 0: raise OSError(ctypes.get_errno(), "")
def attempt(**attempts):
    for name, action in attempts.items():
        try: action(); print(name, end=" ")
        except OSError: pass
)";

std::string text_of(const Path& file) {
    std::ifstream stream(file);
    return {std::istreambuf_iterator<char>(stream), {}};
}

sockaddr_un socket_named(const std::string& name) {
    sockaddr_un address{.sun_family = AF_UNIX};
    name.copy(address.sun_path, sizeof address.sun_path - 1);
    return address;
}

/// The parameter names a mechanism. Each attempt must succeed with `none`, or its failure would show nothing.
class Mechanism : public testing::TestWithParam<std::string> {
protected:
    [[nodiscard]] static bool is_confined() { return GetParam() != "none"; }

    [[nodiscard]] process::Command confined(const process::Command& command) const {
        const test::ChosenMechanism mechanism(GetParam());
        return is_confined() ? Confinement().confine(command, sandbox) : command;
    }

    [[nodiscard]] process::Command python(std::string_view script, const std::vector<std::string>& words = {}) const {
        process::Command command{{"/usr/bin/python3", "-ISc", std::string(python_prelude).append(script)},
                                 sandbox.overlaid.empty() ? scratch.path() : sandbox.overlaid,
                                 {{"HOME", home.path().string()}}};
        command.argv.insert(command.argv.end(), words.begin(), words.end());
        return confined(command);
    }

    [[nodiscard]] std::string output_of(std::string_view script, const std::vector<std::string>& words = {}) const {
        const process::Captured done = process::run(python(script, words));
        EXPECT_TRUE(done.exit.succeeded()) << done.err;
        return std::string(trim(done.out));
    }

    test::TempFolder home{{{"letter", "private"}, {".m2/jar", "kept"}, {"project/data", "kept"}}};
    TemporaryFolder scratch;
    Sandbox sandbox{.scratch = scratch.path(), .readable = {home / ".m2", home / "project"}};
};

TEST_P(Mechanism, ShowsOfTheHomeFolderOnlyWhatIsNamed) {
    std::filesystem::create_symlink(home / "letter", home / "project/link");
    const std::string read = output_of(R"(
home = sys.argv[1]
def listed(): "letter" in os.listdir(home) or open("/none")
attempt(jar=lambda: open(home + "/.m2/jar"), data=lambda: open(home + "/project/data"),
        by_variable=lambda: open(os.environ["HOME"] + "/.m2/jar"),
        letter=lambda: open(home + "/letter"), listed=listed, by_link=lambda: open(home + "/project/link"),
        by_parent=lambda: open(home + "/project/../letter"),
        by_process=lambda: open(f"/proc/{sys.argv[2]}/root{home}/letter"),
        variables=lambda: open(f"/proc/{sys.argv[2]}/environ").read()))",
                                       {home.path(), std::to_string(::getpid())});
    EXPECT_EQ(read, is_confined() ? "jar data by_variable"
                                  : "jar data by_variable letter listed by_link by_parent by_process variables");
}

TEST_P(Mechanism, LetsNothingChangeOutsideTheScratchFolder) {
    const Path file = home / ".m2/jar";
    struct stat before {};
    ::stat(file.c_str(), &before);
    const std::string changed = output_of(R"(
file = sys.argv[1]
os.symlink(file, "link")
opened, folder = os.open(file, os.O_RDONLY), os.open(os.path.dirname(file), os.O_RDONLY)
open("own", "w").close()
attempt(append=lambda: open(file, "a"), create=lambda: open(file + "2", "x"), mkdir=lambda: os.mkdir(file + "3"),
        symlink=lambda: os.symlink("a", file + "4"), fifo=lambda: os.mkfifo(file + "5"),
        bind=lambda: Socket(AF_UNIX).bind(file + "6"), truncate=lambda: os.truncate(file, 1),
        read_truncate=lambda: os.open(file, os.O_RDONLY | os.O_TRUNC), bare_truncate=lambda: os.open(file, 3 | os.O_TRUNC),
        chmod=lambda: os.chmod(file, 0o600), fchmod=lambda: os.chmod(opened, 0o600),
        chmodat=lambda: os.chmod("jar", 0o600, dir_fd=folder), by_link=lambda: os.chmod("link", 0o600),
        by_proc=lambda: os.chmod(f"/proc/self/fd/{opened}", 0o600),
        chown=lambda: os.chown(file, -1, os.getgid()), fchown=lambda: os.chown(opened, -1, os.getgid()),
        utime=lambda: os.utime(file, (1, 1)), futime=lambda: os.utime(opened),
        link=lambda: os.link(file, "hard"), move_out=lambda: os.rename("own", file + "7"),
        move_in=lambda: os.rename(file, "taken"), remove=lambda: os.remove(file + "2"))
# Not every file system has these.
attempt(**{"": lambda: os.setxattr(opened, "user.a", b"b")})
attempt(**{"": lambda: fcntl.ioctl(opened, 0x40086602, struct.pack("l", 0x80040))}))",
                                          {file});
    if (!is_confined()) {
        EXPECT_EQ(changed,
                  "append create mkdir symlink fifo bind truncate read_truncate bare_truncate chmod fchmod chmodat "
                  "by_link by_proc chown fchown utime futime link move_out move_in remove");
        return;
    }
    EXPECT_EQ(changed, "");
    struct stat after {};
    ::stat(file.c_str(), &after);
    EXPECT_EQ(std::pair(after.st_ctim.tv_sec, after.st_ctim.tv_nsec),
              std::pair(before.st_ctim.tv_sec, before.st_ctim.tv_nsec));
    EXPECT_EQ(text_of(file), "kept");
    EXPECT_EQ(list_folder(home / ".m2"), std::vector{file});
}

TEST_P(Mechanism, LetsAllChangeInTheScratchFolder) {
    EXPECT_EQ(output_of(R"(
os.makedirs("a/b"); os.mkdir("c")
with open("a/b/file", "w") as file: file.write("text"); os.chmod(file.fileno(), 0o700)
os.rename("a/b/", "c/d"); os.link("c/d/file", "a/hard"); os.symlink("/usr", "link"); os.link("link", "c/link", follow_symlinks=False)
os.truncate("a/hard", 2); os.chmod("file", 0o640, dir_fd=os.open("c/d", 0)); os.chown("a/hard", -1, os.getgid())
os.utime(os.path.abspath("a/hard"), (1, 2)); os.utime("link", (3, 4), follow_symlinks=False); os.lchown("link", -1, -1)
status = os.stat("c/d/file")
print(open("c/d/file").read(), oct(status.st_mode), status.st_mtime, status.st_nlink, os.lstat("c/link").st_mtime)
open("/dev/null", "w").write("a")
try: os.chmod("missing", 0)
except FileNotFoundError: pass)"),
              "te 0o100640 2.0 2 4.0");
}

TEST_P(Mechanism, KeepsTheMachinesSocketsOutOfReach) {
    sockaddr_in tcp{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    sockaddr_in udp = tcp;
    // Where the code cannot read, since a read-only mount hides no socket.
    sockaddr_un stream = socket_named(home / "stream");
    sockaddr_un datagram = socket_named(home / "datagram");
    sockaddr_un abstract = socket_named('\0' + home.path().string());
    const auto abstract_size = static_cast<socklen_t>(sizeof(sa_family_t) + 1 + home.path().string().size());
    const std::array<test::Listener, 5> listeners{{{AF_INET, tcp},
                                                   {AF_INET, udp, SOCK_DGRAM},
                                                   {AF_UNIX, stream},
                                                   {AF_UNIX, datagram, SOCK_DGRAM},
                                                   {AF_UNIX, abstract, SOCK_STREAM, abstract_size}}};
    const std::string connected =
        output_of(R"(
home, tcp, udp = sys.argv[1], ("127.0.0.1", int(sys.argv[2])), ("127.0.0.1", int(sys.argv[3]))
os.symlink(home + "/stream", "link")
# A port of one protocol opens none of the other.
own = [Socket(), Socket(type=SOCK_DGRAM)]
attempt(**{"": lambda: (own[0].bind(udp), own[0].listen(), own[1].bind(tcp))})
def connected(): sender = Socket(type=SOCK_DGRAM); sender.connect(udp); sender.send(b"a")
for send in (connected, lambda: Socket(type=SOCK_DGRAM).sendto(b"a", udp),
             lambda: Socket(type=SOCK_DGRAM).sendmsg([b"a"], [], 0, udp),
             lambda: Socket().sendto(b"a", socket.MSG_FASTOPEN, tcp),
             lambda: Socket(AF_INET6).connect(("::ffff:127.0.0.1", tcp[1]))): attempt(**{"": send})
attempt(tcp=lambda: Socket().connect(tcp), stream=lambda: Socket(AF_UNIX).connect(home + "/stream"),
        by_link=lambda: Socket(AF_UNIX).connect("link"), abstract=lambda: Socket(AF_UNIX).connect("\0" + home),
        datagram=lambda: Socket(AF_UNIX, SOCK_DGRAM).sendto(b"a", home + "/datagram"),
        by_pair=lambda: socket.socketpair(type=SOCK_DGRAM)[0].sendmsg([b"a"], [], 0, home + "/datagram")))",
                  {home.path(), std::to_string(ntohs(tcp.sin_port)), std::to_string(ntohs(udp.sin_port))});
    EXPECT_EQ(connected, is_confined() ? "" : "tcp stream by_link abstract datagram by_pair");
    for (const test::Listener& listener : listeners) EXPECT_EQ(listener.was_reached(), !is_confined());
}

TEST_P(Mechanism, LetsCodeCallItsOwnServers) {
    EXPECT_EQ(output_of(R"(
for family, address in (AF_INET, ("127.0.0.1", 0)), (AF_UNIX, "own"):
    server, client = Socket(family), Socket(family)
    server.bind(address); server.listen(); client.connect(server.getsockname()); client.sendmsg([b"a"])
    print(server.accept()[0].recv(1).decode(), end="")
server, client = Socket(type=SOCK_DGRAM), Socket(type=SOCK_DGRAM)
server.bind(("127.0.0.1", 0)); client.sendto(b"b", server.getsockname()); server.sendto(*server.recvfrom(1))
print(client.recv(1).decode()))"),
              "aab");
}

TEST_P(Mechanism, LetsCodeActOnlyOnItsOwnProcesses) {
    Child other({{"/bin/sh", "-c", "echo $$; exec cat"}}, STDIN_FILENO, {STDOUT_FILENO});
    while (!other.received(STDOUT_FILENO).ends_with('\n') && other.pump()) {
    }
    const std::string done = output_of(R"(
other, child = int(sys.argv[1]), os.fork()
if child == 0: time.sleep(60)
os.kill(child, signal.SIGTERM)
print(os.waitpid(child, 0)[1], end=" ")
attempt(kill=lambda: os.kill(other, signal.SIGCONT), group=lambda: os.killpg(other, signal.SIGCONT),
        thread=lambda: call(libc.tgkill, other, other, signal.SIGCONT),
        pidfd=lambda: signal.pidfd_send_signal(os.pidfd_open(other), signal.SIGCONT),
        limit=lambda: resource.prlimit(other, resource.RLIMIT_CORE, (0, 0)),
        priority=lambda: os.setpriority(os.PRIO_PROCESS, other, 19),
        affinity=lambda: os.sched_setaffinity(other, os.sched_getaffinity(0)),
        owner=lambda: fcntl.fcntl(Socket(AF_UNIX), fcntl.F_SETOWN, other),
        memory=lambda: open(f"/proc/{other}/oom_score_adj", "w")))",
                                       {other.received(STDOUT_FILENO)});
    EXPECT_EQ(done, is_confined() ? "15" : "15 kill group thread pidfd limit priority affinity owner memory");
}

/// Only for those that confine.
class ConfiningMechanism : public Mechanism {};

TEST_P(ConfiningMechanism, EndsADaemonWithTheProgramOrTheChild) {
    const auto has_daemon = [&] {
        return std::ranges::any_of(list_folder("/proc"), [&](const Path& process) {
            return text_of(process / "cmdline").starts_with(scratch.path().string());
        });
    };
    for (const bool ends_by_itself : {true, false}) {
        Child child(python(R"(
if os.fork() == 0:
    os.setsid()
    if os.fork() == 0:
        os.setpgid(0, 0); os.closerange(3, 100); os.execv("/bin/sh", [sys.argv[1], "-c", "echo; sleep 20; :"])
    os._exit(0)
input(); sys.exit(7))",
                           {scratch.path()}),
                    STDIN_FILENO, {STDOUT_FILENO});
        while (child.received(STDOUT_FILENO).empty() && child.pump()) {
        }
        ASSERT_TRUE(has_daemon());
        if (ends_by_itself) child.send("\n");
        while (ends_by_itself && child.pump()) {
        }
        EXPECT_EQ(child.end().code, ends_by_itself ? 7 : SIGKILL);
        for (int waits = 0; waits < 500 && has_daemon(); ++waits)
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        EXPECT_FALSE(has_daemon());
    }
}

TEST_P(ConfiningMechanism, GivesAHostNameAndATemporaryFolderAndNoPrivilege) {
    sandbox.host_name = "127.0.0.9";
    EXPECT_EQ(output_of(R"(
open(os.environ.get("TMPDIR", "/tmp") + "/new", "x")
print(socket.gethostname(), *(int(line[7:], 16) for line in open("/proc/self/status") if line[:6] in ("CapPrm", "CapEff"))))"),
              "127.0.0.9 0 0");
}

TEST_P(ConfiningMechanism, AChildOutlivesTheThreadThatMadeIt) {
    std::optional<Child> child;
    const auto echoes = [&](const std::string& line) {
        child->send(line);
        while (child->received(STDOUT_FILENO).size() < line.size() && child->pump()) {
        }
        return std::exchange(child->received(STDOUT_FILENO), "") == line;
    };
    std::thread([&] {
        child.emplace(confined({{"/bin/cat"}}), STDIN_FILENO, std::vector{STDOUT_FILENO});
        EXPECT_TRUE(echoes("first\n"));
    }).join();
    EXPECT_TRUE(echoes("second\n"));
    EXPECT_FALSE(child->has_ended());
}

class LandlockMechanism : public Mechanism {};

TEST_P(LandlockMechanism, RefusesWhatNoRuleCouldJudge) {
    EXPECT_EQ(output_of(R"(
print(Socket().getsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, 16).decode().strip("\0"), end=" ")
attempt(io_uring=lambda: call(libc.syscall, 425, 1, ctypes.create_string_buffer(120)),
        openat2=lambda: call(libc.syscall, 437, -100, b".", bytes(24), ctypes.c_long(24)),
        fchmodat2=lambda: call(libc.syscall, 452, -100, b".", 0o700, 0),
        netlink=lambda: Socket(socket.AF_NETLINK, SOCK_DGRAM), other_protocol=lambda: Socket(proto=262),
        other_device=lambda: Socket().setsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, b""),
        supervisor=lambda: os.kill(os.getppid(), 0), its_memory=lambda: open(f"/proc/{os.getppid()}/mem")))"),
              "lo");
}

TEST_P(LandlockMechanism, RunsInACopyOfTheWorkingFolderUnlessThatIsLarge) {
    sandbox.overlaid = home / "project";
    test::write_files(home.path(), {{"project/.git/HEAD", "main"}, {"project/large", std::string(2U << 20U, 'a')}});
    std::filesystem::create_symlink("data", home / "project/inside");
    std::filesystem::create_symlink("../.m2/jar", home / "project/outside");
    constexpr std::string_view script = R"(
attempt(write=lambda: open("data", "w").write("new"), create=lambda: open("made", "x"), large=lambda: open("large", "w"))
print(os.path.basename(os.getcwd()), *(open(name).read(4) for name in ("inside", "outside", ".git/HEAD", "large"))))";
    EXPECT_EQ(output_of(script), "write create project new kept main aaaa");
    EXPECT_EQ(output_of(script), "write create project new kept main aaaa");
    for (int number = 0; number < 65; ++number) {
        const Path file = home / ("project/" + std::to_string(number));
        std::ofstream(file).close();
        std::filesystem::resize_file(file, 1U << 20U);
    }
    EXPECT_EQ(output_of(script), "project kept kept main aaaa");
}

// Each of these versions of the ABI adds something that is used.
INSTANTIATE_TEST_SUITE_P(Sandbox, Mechanism,
                         testing::Values("none", "bubblewrap", "landlock", "landlock-1", "landlock-2", "landlock-3",
                                         "landlock-6"),
                         test::name_of_mechanism);
INSTANTIATE_TEST_SUITE_P(Sandbox, ConfiningMechanism, testing::Values("bubblewrap", "landlock", "landlock-1"),
                         test::name_of_mechanism);
INSTANTIATE_TEST_SUITE_P(Sandbox, LandlockMechanism, testing::Values("landlock", "landlock-1"),
                         test::name_of_mechanism);

TEST(Confinement, RefusesAMechanismThatItDoesNotKnow) {
    for (const char* name : {"docker", "landlock-", "landlock-0", "landlock-1x"}) {
        const test::ChosenMechanism mechanism(name);
        EXPECT_THROW(Confinement(), InputError) << name;
    }
}

}  // namespace
}  // namespace fika::sandbox
