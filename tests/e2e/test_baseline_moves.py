"""A baseline follows a method to another name or place, and takes no new call for a moved one."""

import json
import shutil

import pytest
from harness import cached_folder, fika, files_below, java, javac, read_json, tool, write_files, write_jar
from test_gates import FORMAT_1, LIBRARY, SHOP, build

BODY = '{ if (text.isEmpty()) return; Runnable later = () -> lib.Text.log("got " + text); lib.Text.trim(name()); }'
HELPERS = 'static String name() { return "n"; } static String secret() { return "s"; }'


def shop(members, name="shop.Shop", main=""):
    package, _, simple = name.rpartition(".")
    start = f"public class Main {{ public static void main(String[] words) {{ lib.Text.pad(null); {main} }} }}"
    source = f"package {package}; public class {simple} {{ {HELPERS} {members} }}"
    return {f"{name.replace('.', '/')}.java": source, "Main.java": start}


BEFORE = shop(f"public void sell(String text) {BODY}")


def measured(sources):
    def make(folder):
        write_files(folder / "src", sources | LIBRARY)
        javac(folder / "src", folder / "classes", "-g")
        java(f"-javaagent:{tool('jacocoagent.jar')}=destfile=jacoco.exec", "-cp", "classes", "Main", cwd=folder)
        write_jar(folder / "lib.jar", {f"lib/{name}": one for name, one in files_below(folder / "classes/lib").items()})
        shutil.rmtree(folder / "classes/lib")

    folder = cached_folder(("moves", sources, LIBRARY), make)
    return [folder / "classes", "--classpath", folder / "lib.jar", "--jacoco", folder / "jacoco.exec"]


def gate(tmp_path, before, after, status):
    options = ["--sites-only", "--baseline", "baseline.json", "--format=json"]
    fika("analyze", *measured(before), *options, "--update-baseline", cwd=tmp_path)
    done = fika("analyze", *measured(after), *options, cwd=tmp_path, status=status)
    result = json.loads(done.stdout)["gates"]["baseline"]
    return result["new"], result["accepted"], result["movedMethods"]


MOVED_OUT = f"package shop; class Till {{ static void take(String text) {BODY.replace('name()', 'Shop.name()')} }}"


@pytest.mark.parametrize(
    "after",
    [
        pytest.param(shop(f"void offer(String word) {BODY.replace('text', 'word')}"), id="renamed"),
        pytest.param(shop(f"public void sell(String text) {BODY}", "trade.Store"), id="another package and class"),
        pytest.param(
            shop("public void sell(String text) { Till.take(text); }") | {"shop/Till.java": MOVED_OUT}, id="moved"
        ),
    ],
)
def test_the_same_code_under_another_name_is_accepted(tmp_path, after):
    assert gate(tmp_path, BEFORE, after, 0) == (0, 2, 1)


@pytest.mark.parametrize(
    ("members", "expected"),
    [
        pytest.param(f"void sell(String text) {BODY} void offer(String text) {BODY}", (2, 2, 0), id="copied"),
        pytest.param(f"void offer(String text) {BODY} void tell(String text) {BODY}", (2, 2, 1), id="two for one"),
        pytest.param(f"void offer(String text) {BODY.replace('name', 'secret')}", (2, 0, 0), id="another argument"),
        pytest.param(
            f"void offer(String text) {BODY.replace('got', 'lost')}", (2, 0, 0), id="another text in a lambda"
        ),
    ],
)
def test_a_new_call_is_not(tmp_path, members, expected):
    assert gate(tmp_path, BEFORE, shop(members), 1) == expected


def test_a_method_that_loses_its_test_does_not_pass_for_its_deleted_twin(tmp_path):
    one, other = (f'public static void {name}() {{ lib.Text.log("x"); }}' for name in ("one", "other"))
    assert gate(tmp_path, shop(one + other, main="shop.Shop.other();"), shop(other), 1) == (1, 0, 0)


def test_a_method_of_a_module_that_is_not_analysed_has_not_moved(tmp_path):
    renamed = shop(f"void offer(String word) {BODY.replace('text', 'word')}")
    gate(tmp_path, BEFORE, renamed, 0)
    baseline = read_json(tmp_path / "baseline.json")
    baseline["methods"][0]["module"] = "elsewhere"
    (tmp_path / "baseline.json").write_text(json.dumps(baseline))
    fika("analyze", *measured(renamed), "--sites-only", "--baseline", "baseline.json", cwd=tmp_path, status=1)


def test_a_stored_baseline_without_methods_cannot_tell_a_rename_from_a_new_call(tmp_path):
    folder = build(SHOP.replace("void untested", "void renamed"))
    inputs = [folder / "classes", "--classpath", folder / "jars/*", "--jacoco", folder / "jacoco.exec"]
    for stored, status in [(FORMAT_1, 1), (FORMAT_1.with_name("version-1-with-methods.json"), 0)]:
        fika("analyze", *inputs, "--sites-only", "--baseline", stored, cwd=tmp_path, status=status)
