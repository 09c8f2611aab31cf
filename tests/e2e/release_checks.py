"""The executables of scripts/release, against the ordinary build. `scripts/release --check` runs these."""

import json
import os
import re
import shutil
import struct
import subprocess
from pathlib import Path

import pytest
from harness import BINARY, ROOT, compiled, files_below, read_json, run, write_files

TARGETS = os.environ["FIKA_RELEASE_TARGETS"].split()
EMULATORS = {"linux-x86_64": [], "linux-arm64": ["qemu-aarch64"], "windows-x86_64": ["wine"]}
JDK = Path(shutil.which("javac")).resolve().parents[1]
ENVIRONMENT = {
    **os.environ,
    "LC_ALL": "C.UTF-8",
    "WINEPREFIX": str((ROOT / ".cache/release").resolve() / "wine"),
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree,mshtml=",
}
FOLDER = "Größe & 注文"


def targets(*starts):
    return pytest.mark.parametrize("target", [target for target in TARGETS if target.startswith(starts)])


def executable(target):
    [found] = (ROOT / "build/release").glob(f"fika-api-finder-*-{target}*")
    return found


def start(target, *arguments, cwd, status=0, inside=()):
    """Runs the executable of a target, or the ordinary build for None."""
    program = [*EMULATORS[target], executable(target)] if target else [BINARY]
    command = [*(inside or program), *arguments]
    done = subprocess.run(command, cwd=cwd, env=ENVIRONMENT, capture_output=True, encoding="utf-8", timeout=900)
    assert done.returncode == status, done.stdout + done.stderr
    return done


def reports(target, *arguments, cwd, **options):
    """The bytes of the files that `analyze` writes. Wine has the root folder as the drive Z."""
    output = f"out-{target}"
    start(target, "analyze", *arguments, "--jdk", JDK, "--output-dir", output, cwd=cwd, **options)
    return {name: content.replace(b"Z:/", b"/") for name, content in files_below(cwd / output).items()}


@pytest.fixture(scope="module")
def orders(tmp_path_factory):
    """The demo's project as scripts/demo leaves it, under a name that needs quotes and is not in any one code page."""
    return shutil.copytree(ROOT / "examples/orders", tmp_path_factory.mktemp("demo") / FOLDER)


@pytest.fixture(scope="module")
def jars(orders):
    lines = (orders / "target/fika-classpath.txt").read_text().splitlines()
    return {Path(line).parents[1].name: Path(line) for line in lines if line.endswith(".jar")}


@pytest.fixture(scope="module")
def expected(orders):
    files = reports(None, ".", cwd=orders)
    assert {site["coverage"] for site in json.loads(files["call_sites.json"])["callSites"]} == {"covered", "uncovered"}
    return files


def test_the_checksums_hold():
    listed = run("sha256sum", "--check", "SHA256SUMS", cwd=ROOT / "build/release")
    assert all(f"{executable(target).name}: OK" in listed for target in TARGETS)


@targets("linux-x86_64")
def test_the_demo_is_analysed_in_an_empty_root(target, orders, jars, expected):
    inside = ["bwrap", "--unshare-all", "--clearenv", "--ro-bind", executable(target), "/fika-api-finder"]
    for file in [*jars.values(), JDK / "lib/modules"]:
        inside += ["--ro-bind", file, file]
    inside += ["--bind", orders, orders, "--chdir", orders, "/fika-api-finder"]
    assert reports(target, ".", cwd=orders, inside=inside) == expected


@targets("linux-arm64", "windows")
def test_the_demo_is_analysed_alike(target, orders, expected):
    assert reports(target, ".", cwd=orders) == expected


@targets("linux", "windows")
def test_a_published_jar_is_analysed_alike(target, jars, tmp_path):
    arguments = [jars["commons-csv"], "--classpath", f"{jars['commons-io']};{jars['commons-codec']}", "--sites-only"]
    files = reports(None, *arguments, cwd=tmp_path)
    assert json.loads(files["call_sites.json"])["callSites"]
    assert reports(target, *arguments, cwd=tmp_path) == files


@targets("linux", "windows")
@pytest.mark.parametrize(
    ("encoding", "text"),
    [("windows-1252", "Café €"), ("MS932", "注文"), ("GBK", "订单"), ("EUC-KR", "주문"), ("UTF-16", "注文 😀")],
)
def test_sources_are_decoded(target, encoding, text, jars, tmp_path):
    source = f"""public class Label {{
    public String of() {{
        return new com.google.gson.Gson().toJson("{text}");
    }}
}}
"""
    classes = compiled({"Label.java": source}, "-g", "-cp", str(jars["gson"])) / "classes"
    write_files(tmp_path, {"src/Label.java": source.encode(encoding)})
    files = reports(
        target, classes, "--classpath", jars["gson"], "--sources", "src", "--encoding", encoding, cwd=tmp_path
    )
    assert f'toJson(\\"{text}\\")' in files["third_party_apis_full_methods.json"].decode()


@targets("linux")
def test_the_solver_is_built_in(target, tmp_path):
    source = """public class Lock {
    public static boolean opens(int x, int y) {
        return x > 1 && x < y && y < 40000 && x * y == 1009 * 1013;
    }
}
"""
    jar = compiled({"Lock.java": source}) / "classes.jar"
    start(target, "explore", jar, "--method", "Lock.opens", "--time-limit", "300", "--output-dir", "out", cwd=tmp_path)
    assert re.search(r"1009\D+1013", json.dumps(read_json(tmp_path / "out/exploration.json")))
    assert b"libz3.so" not in executable(target).read_bytes()


@targets("windows")
def test_a_folder_is_found_however_windows_spells_it(target, orders, expected):
    spelled = "z:" + str(orders).upper().replace("/", "\\").replace("GRÖSSE", "GRÖßE")
    verdicts = json.loads(reports(target, spelled, cwd=orders.parent)["call_sites.json"])["callSites"]
    assert [site["coverage"] for site in verdicts] == [
        site["coverage"] for site in json.loads(expected["call_sites.json"])["callSites"]
    ]


@targets("windows")
def test_a_baseline_is_replaced_and_leaves_nothing_behind(target, orders, tmp_path):
    for _ in range(2):
        reports(target, orders, "--baseline", "kept/baseline.json", "--update-baseline", cwd=tmp_path)
    assert list(files_below(tmp_path / "kept")) == ["baseline.json"]


@targets("windows")
def test_record_starts_the_wrapper_of_windows(target, tmp_path):
    project = tmp_path / FOLDER
    write_files(project, {"pom.xml": "<project/>", "mvnw": "", "mvnw.cmd": "@echo %*> given.txt\r\n@exit /b 3\r\n"})
    start(target, "record", cwd=project, status=3)
    assert (project / "given.txt").read_text().split() == ["--fail-at-end", "test"]
    start(target, "record", "--", "./mvnw", "-Dtest=A,B", "a & b", cwd=project, status=3)
    assert (project / "given.txt").read_text().strip() == '"-Dtest=A,B" "a & b"'


@targets("windows")
@pytest.mark.parametrize("command", [["generate"], ["explore", "--method", "a"], ["verify", "--scenarios", "."]])
def test_a_command_that_needs_confinement_says_so(target, command, orders):
    assert "only Linux can confine" in start(target, *command, ".", cwd=orders, status=2).stderr


@targets("macos")
def test_the_executable_for_macos_loads_only_the_system_library(target):
    """Nothing here can run it."""
    image = executable(target).read_bytes()
    magic, processor, _, _, count = struct.unpack_from("<5I", image)
    assert (magic, processor) == (0xFEEDFACF, {"macos-arm64": 0x100000C, "macos-x86_64": 0x1000007}[target])
    at, libraries, kinds = 32, [], set()
    for _ in range(count):
        kind, size, name = struct.unpack_from("<3I", image, at)
        if kind == 0xC:  # LC_LOAD_DYLIB
            libraries.append(image[at + name : at + size].rstrip(b"\0"))
        kinds.add(kind)
        at += size
    assert libraries == [b"/usr/lib/libSystem.B.dylib"]
    assert 0x1D in kinds or target != "macos-arm64"  # LC_CODE_SIGNATURE, without which it would not start.
