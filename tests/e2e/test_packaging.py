"""Every way in which classes are packed, and the limits on archives."""

import io
import os
import struct
import subprocess
import zipfile

import pytest
from harness import BINARY, analyze, compiled, fika, write_files
from packing import below, classes, jar_bytes, modern_main, pom_properties, with_version

SCRIPT = b'#!/bin/sh\nexec java -jar "$0"\n'
MULTI_RELEASE = {"META-INF/MANIFEST.MF": "Manifest-Version: 1.0\r\nMulti-Release: true\r\n\r\n"}
GIB = 1 << 30

# What `app.Main` calls, and where that comes from when the library is on the class path.
EXPECTED = {"vendor.Text.quote()": "com.vendor:text:1.0", "vendor.Text.<init>()": "com.vendor:text:1.0"}


def library(write=jar_bytes):
    return write({**classes("vendor"), **pom_properties("com.vendor:text:1.0")})


def web_application(inf="WEB-INF", lib="lib", write=jar_bytes):
    return {**below(f"{inf}/classes", classes("app/Main")), f"{inf}/{lib}/text-1.0.jar": library(write)}


def analyze_files(folder, files, *arguments):
    """The first file is the input."""
    write_files(folder, files)
    return analyze(next(iter(files)).split("/")[0], *arguments, cwd=folder, output="out")


def dependencies(analysis):
    return {site["target"]: site["dependency"] for site in analysis.sites}


def problems(analysis):
    """The codes of the diagnostics, but for the lack of coverage data and sources, which no test here supplies."""
    return [code for code in analysis.diagnostic_codes if "coverage" not in code and "source" not in code]


def ear_descriptor(*modules):
    return {"META-INF/application.xml": f"<application>{''.join(modules)}</application>"}


LAYOUTS = {
    "boot.jar": lambda: {**classes("org/springframework"), **web_application("BOOT-INF")},
    "plain.war": web_application,
    "boot.war": lambda: {**classes("org/springframework"), **web_application(lib="lib-provided")},
    "bare.ear": lambda: {
        "web.war": jar_bytes(below("WEB-INF/classes", classes("app/Main"))),
        "lib/text-1.0.jar": library(),
    },
    "nested.ear": lambda: {"web.war": jar_bytes(web_application())},
    "exploded-modules.ear": lambda: below("web.war", web_application()),
    "described.ear": lambda: {
        **ear_descriptor("<module><ejb>beans.jar</ejb></module>", "<!-- <module><ejb>text-1.0.jar</ejb></module> -->"),
        "beans.jar": jar_bytes(classes("app/Main")),
        "text-1.0.jar": library(),
    },
}


@pytest.mark.parametrize("packed", [True, False], ids=["packed", "unpacked"])
@pytest.mark.parametrize("name", LAYOUTS)
def test_an_application_splits_into_project_and_dependencies(tmp_path, name, packed):
    files = LAYOUTS[name]()
    analysis = analyze_files(tmp_path, {name: jar_bytes(files)} if packed else below(name, files))
    assert dependencies(analysis) == EXPECTED
    assert problems(analysis) == []


def test_a_library_in_two_modules_of_an_ear_is_no_clash(tmp_path):
    war = jar_bytes(web_application())
    analysis = analyze_files(tmp_path, {"app.ear": jar_bytes({"a.war": war, "b.war": war})})
    assert dependencies(analysis) == EXPECTED
    assert problems(analysis) == []


def test_web_resources_do_not_make_a_jar_a_war(tmp_path):
    files = {**classes("app/Main"), "WEB-INF/classes/log.properties": "", "WEB-INF/lib/sample.jar": library()}
    assert dependencies(analyze_files(tmp_path, {"app.jar": jar_bytes(files)})).keys() == EXPECTED.keys()


def test_an_unpacked_boot_jar_keeps_the_order_of_its_index(tmp_path):
    files = {
        **below("BOOT-INF/classes", classes("app/Main")),
        **below("BOOT-INF/lib", {"a.jar": jar_bytes(classes("vendor")), "z.jar": jar_bytes(classes("vendor"))}),
        "BOOT-INF/classpath.idx": '- "BOOT-INF/lib/z.jar"\n- "BOOT-INF/lib/a.jar"\n',
    }
    assert set(dependencies(analyze_files(tmp_path, below("app", files))).values()) == {"z.jar"}


def with_adjusted_prefix(files):
    out = io.BytesIO(SCRIPT)
    out.seek(0, io.SEEK_END)
    return jar_bytes(files, out=out)


def as_zip64(files):
    """Every size and offset is in a zip64 field."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(zipfile, "ZIP64_LIMIT", -1)
        data = jar_bytes(files)
    assert b"PK\6\6" in data
    return data


def streamed(files):
    """A writer that cannot seek leaves zero sizes in the local headers."""

    class Pipe(io.BytesIO):
        def seek(self, *_):
            raise OSError

    data = jar_bytes(files, out=Pipe())
    assert data[18:26] == bytes(8)
    return data


WRITERS = {
    "script": lambda files: SCRIPT + jar_bytes(files),
    "script-adjusted": with_adjusted_prefix,
    "zip64": as_zip64,
    "script-zip64": lambda files: SCRIPT + as_zip64(files),
    "zero-sizes": streamed,
    "stored": lambda files: jar_bytes(files, method=zipfile.ZIP_STORED),
}


@pytest.mark.parametrize("form", WRITERS)
def test_zip_forms_are_read_at_every_level(tmp_path, form):
    write = WRITERS[form]
    analysis = analyze_files(tmp_path, {"app.ear": write({"web.war": write(web_application(write=write))})})
    assert dependencies(analysis) == EXPECTED
    assert problems(analysis) == []


def test_a_jar_with_more_entries_than_sixteen_bits_count(tmp_path):
    files = {**{f"r/{number}": "" for number in range(66_000)}, **web_application()}
    assert dependencies(analyze_files(tmp_path, {"app.war": jar_bytes(files, zipfile.ZIP_STORED)})) == EXPECTED


@pytest.mark.parametrize(
    ("manifest", "release", "target"),
    [
        (MULTI_RELEASE, 11, "vendor.Text.modern()"),
        (MULTI_RELEASE, 999, "vendor.Text.quote()"),
        ({}, 11, "vendor.Text.quote()"),
    ],
    ids=["flag", "past-the-jdk", "no-flag"],
)
def test_a_multi_release_jar_has_the_classes_that_the_jdk_would_load(tmp_path, manifest, release, target):
    files = {**manifest, **below(f"META-INF/versions/{release}", modern_main()), **classes("app/Main")}
    analysis = analyze_files(tmp_path, {"app.jar": jar_bytes(files), "text.jar": library()}, "--classpath", "text.jar")
    assert dependencies(analysis).keys() == {target, "vendor.Text.<init>()"}
    assert problems(analysis) == []


def test_descriptors_future_versions_and_misplaced_classes(tmp_path):
    descriptor = classes("module-info")
    files = {**descriptor, **below("some/folder", with_version(classes("app/Main"), 200))}
    text = jar_bytes({**descriptor, **with_version(classes("vendor"), 200), **pom_properties("com.vendor:text:1.0")})
    analysis = analyze_files(tmp_path, {"app.jar": jar_bytes(files), "text.jar": text}, "--classpath", "text.jar")
    assert dependencies(analysis) == EXPECTED
    assert problems(analysis) == []


def test_each_unusable_element_of_the_class_path_is_one_warning(tmp_path):
    files = {
        "app.jar": jar_bytes(classes("app/Main")),
        "text.jar": library(),
        "cut.jar": library()[:200],
        "bom.pom": "<project/>",
    }
    files["web.war"] = jar_bytes(web_application())
    elements = "web.war:bom.pom:gone.jar:cut.jar:./gone.jar:text.jar:./text.jar:cut.jar"
    analysis = analyze_files(tmp_path, files, "--classpath", elements)
    assert dependencies(analysis) == EXPECTED
    assert sorted(problems(analysis)) == [
        "missing-dependency",
        "not-a-library",
        "not-a-library",
        "unreadable-dependency",
    ]


@pytest.mark.parametrize(
    ("base", "problem"),
    [({}, "missing-class"), ({"vendor/Base.class": b"\xca\xfe"}, "unreadable-class")],
    ids=["missing", "unreadable"],
)
def test_a_bad_supertype_is_one_warning(tmp_path, base, problem):
    child = classes("app/Child")
    text = jar_bytes({**classes("vendor/Text"), **base})
    analysis = analyze_files(
        tmp_path, {"app.jar": jar_bytes({**classes("app/Main"), **child}), "text.jar": text}, "--classpath=text.jar"
    )
    assert dependencies(analysis).keys() >= {*EXPECTED, "vendor.Base.<init>()"}
    assert problems(analysis) == [problem]


def test_an_absent_class_that_is_only_looked_up_is_no_warning(tmp_path):
    source = 'class Probe { Object find() throws Exception { return Class.forName("optional.Extra"); } }'
    files = {"app.jar": (compiled({"Probe.java": source}) / "classes.jar").read_bytes(), "text.jar": library()}
    analysis = analyze_files(tmp_path, files, "--classpath=text.jar")
    assert dependencies(analysis) == {"optional.Extra.<clinit>()": None}
    assert problems(analysis) == []


def test_a_broken_nested_library_is_one_warning(tmp_path):
    analysis = analyze_files(tmp_path, {"app.war": jar_bytes({"WEB-INF/lib/cut.jar": b"PK\3\4", **web_application()})})
    assert dependencies(analysis) == EXPECTED
    assert problems(analysis) == ["unreadable-dependency"]


def test_a_war_without_classes_is_refused(tmp_path):
    write_files(tmp_path, {"app.war": jar_bytes({"WEB-INF/lib/text-1.0.jar": library()})})
    assert "no classes" in fika("analyze", "app.war", cwd=tmp_path, status=2).stderr


def claiming(sizes):
    """A WAR whose directory states these sizes for entries that are in fact tiny."""
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as jar:
        for name, content in {**web_application(), **dict.fromkeys(sizes, "x")}.items():
            jar.writestr(name, content)
        for name, size in sizes.items():
            jar.getinfo(name).file_size = size
    return out.getvalue()


def claiming_entries(count):
    data = bytearray(as_zip64(web_application()))
    struct.pack_into("<QQ", data, data.rindex(b"PK\6\6") + 24, count, count)
    return bytes(data)


def nested(levels):
    """The WAR and its library are two of the levels."""
    files = {"web.war": jar_bytes(web_application())}
    for _ in range(levels - 3):
        files = {**ear_descriptor(), "inner.ear": jar_bytes(files)}
    return jar_bytes(files)


# An input just past each default limit, and the limits that must be raised to get past them.
EXCESSES = {
    "archive-entries": (lambda: claiming_entries(5_000_001), ["archive-entries=6M"]),
    "class-size": (lambda: claiming({"WEB-INF/classes/A.class": (64 << 20) + 1}), ["class-size=65M", "expansion=1G"]),
    "nested-jar-size": (lambda: claiming({"WEB-INF/lib/a.jar": 4 * GIB + 1}), ["nested-jar-size=5G", "expansion=8G"]),
    "inflated-size": (lambda: claiming({f"{n}.java": GIB for n in range(33)}), ["inflated-size=34G"]),
    "expansion": (
        lambda: jar_bytes({**web_application(), "WEB-INF/classes/A.class": bytes(17 << 20)}),
        ["expansion=2000"],
    ),
    "archive-nesting": (lambda: nested(5), ["archive-nesting=5"]),
}


@pytest.mark.parametrize("limit", EXCESSES)
def test_past_a_limit_the_run_stops_in_little_memory_until_it_is_raised(tmp_path, limit):
    make, raised = EXCESSES[limit]
    write_files(tmp_path, {"big.zip": make()})
    with subprocess.Popen([BINARY, "analyze", "big.zip"], cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        message = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
    assert os.waitstatus_to_exitcode(status) == 2
    assert "big.zip" in message
    assert f"--limit {limit}=" in message
    assert usage.ru_maxrss * 1024 < GIB
    assert not (tmp_path / "call_sites.json").exists()

    analysis = analyze("big.zip", *[f"--limit={each}" for each in raised], cwd=tmp_path, output="out")
    assert dependencies(analysis) == EXPECTED


def test_a_limit_also_holds_for_the_class_path(tmp_path):
    write_files(tmp_path, {"app.jar": jar_bytes(classes("app/Main")), "big.jar": claiming_entries(5_000_001)})
    assert "archive-entries" in fika("analyze", "app.jar", "--classpath", "big.jar", cwd=tmp_path, status=2).stderr
