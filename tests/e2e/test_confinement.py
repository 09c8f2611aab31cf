"""Confinement as a team's CI has it: for a user without privileges, who is denied user namespaces."""

import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest
from container import hand_over, without_privileges
from harness import BINARY, compiled, files_below, read_json, tool, write_files

MOCKITO = ["mockito.jar", "byte-buddy.jar", "byte-buddy-agent.jar", "objenesis.jar"]
SCENARIO = """import java.io.*; import java.net.*; import java.nio.channels.*; import java.nio.file.*;
import static org.junit.jupiter.api.Assertions.*;
class Tries {
    @org.junit.jupiter.api.Test void run() throws Exception {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        Path home = Paths.get("HOME");
        assertThrows(IOException.class, () -> Files.readAllBytes(home.resolve("letter")));
        assertThrows(IOException.class, () -> Files.list(home));
        assertThrows(IOException.class, () -> Files.write(home.resolve(".m2/lib.jar"), new byte[0]));
        assertThrows(IOException.class, () -> Files.createFile(home.resolve("new")));
        assertFalse(home.resolve("letter").toFile().setExecutable(true));
        assertThrows(IOException.class, () -> new Socket(loopback, TCP));
        assertThrows(IOException.class, () -> SocketChannel.open(UnixDomainSocketAddress.of(home.resolve("socket"))));
        new DatagramSocket(0, loopback).send(new DatagramPacket(new byte[1], 1, loopback, UDP));

        try (ServerSocket own = new ServerSocket(0, 1, loopback)) {
            new Socket(InetAddress.getLocalHost(), own.getLocalPort()).getOutputStream().write(7);
            assertEquals(7, own.accept().getInputStream().read());
        }
        Path file = Files.createTempFile("a", "b"), folder = Files.createTempDirectory("c");
        assertTrue(file.toFile().setExecutable(true) && file.toFile().setLastModified(1000));
        Files.move(file, folder.resolve("d"), StandardCopyOption.ATOMIC_MOVE);
        assertEquals(143, stopped(new ProcessBuilder("sleep", "60").start()));
        MORE
        new App().run();
    }
    static int stopped(Process process) throws Exception { process.destroy(); return process.waitFor(); }
}"""
# Only the inline mock maker, which needs an agent, can mock a final class.
MOCKS = "assertEquals(null, org.mockito.Mockito.mock(App.class).name());"


@pytest.fixture
def home():
    """Outside pytest's folder, which another user cannot enter."""
    with tempfile.TemporaryDirectory() as name:
        yield Path(name).resolve()


@pytest.mark.parametrize(
    ("mechanism", "mocks"),
    [("", False), *(pytest.param(name, True, marks=pytest.mark.slow) for name in ["", "landlock-1", "landlock-4"])],
)
def test_the_promises_hold_without_user_namespaces(home, mechanism, mocks):
    library = compiled({"lib/Lib.java": "package lib; public class Lib { public static void call() {} }"})
    app = 'public final class App { public void run() { lib.Lib.call(); } String name() { return "app"; } }'
    project = compiled({"App.java": app}, "-g", "-cp", str(library / "classes.jar"))
    jars = {"lib.jar": library / "classes.jar"} | {name: tool(name) for name in MOCKITO if mocks}
    jars |= {"junit.jar": tool("junit-console.jar")}
    write_files(home, {f".m2/{name}": jar.read_bytes() for name, jar in jars.items()})
    write_files(home, {"letter": "private", "project/app.jar": (project / "classes.jar").read_bytes()})
    shutil.copy(BINARY, home / "fika")

    with socket.socket() as tcp, socket.socket(type=socket.SOCK_DGRAM) as udp, socket.socket(socket.AF_UNIX) as unix:
        for listener, address in (tcp, ("127.0.0.1", 0)), (udp, ("127.0.0.1", 0)), (unix, str(home / "socket")):
            listener.bind(address)
            listener.setblocking(False)
        tcp.listen()
        unix.listen()
        words = {"TCP": tcp.getsockname()[1], "UDP": udp.getsockname()[1], "MORE": MOCKS if mocks else "", "HOME": home}
        source = SCENARIO
        for word, value in words.items():
            source = source.replace(word, str(value))
        write_files(home, {"project/scenarios/Tries.java": source})
        hand_over(home)
        before = files_below(home / ".m2")

        class_path = ":".join(str(home / ".m2" / name) for name in jars)
        command = [home / "fika", "verify", "app.jar", "--classpath", class_path, "--scenarios", "scenarios"]
        variables = {"PATH": os.environ["PATH"], "HOME": str(home), "FIKA_CONFINEMENT": mechanism}
        done = subprocess.run(
            command, cwd=home / "project", env=variables, preexec_fn=without_privileges, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        [result] = read_json(home / "project/verification.json")["scenarios"]
        assert result["result"] == "proven", result
        for receive in tcp.accept, unix.accept, lambda: udp.recv(1):
            with pytest.raises(BlockingIOError):
                receive()
    assert files_below(home / ".m2") == before
