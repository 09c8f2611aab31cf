"""Ranges, with real repositories."""

import os
import shutil
import time

import pytest
from harness import fika, files_below, write_files
from select_projects import Checkout, built, disconnected, git, related

CART = {"Cart.java": ("+= price", "-= price")}
GATE = {"Gate.java": ("open", "shut")}


@pytest.fixture
def shop(tmp_path):
    return Checkout.of(built("shop"), tmp_path)


def clone_of(shop, *options):
    folder = shop.root.parent / "clone"
    git(shop.root, "clone", "-q", *options, shop.root.as_uri(), folder)
    shutil.copytree(shop.project / "target", folder / "target", copy_function=shutil.copy)
    return Checkout(folder, folder)


def listed(document):
    return {file["file"].rpartition("/")[2]: file["change"] for file in document["files"]}


def test_local_changes_are_staged_unstaged_and_untracked_files(shop):
    shop.commit_as_before(
        {**CART, **GATE, "BookTest.java": None, "src/main/java/shop/Old.java": "package shop; class Old { }"}
    )
    git(shop.root, "add", shop.file("Gate.java"))
    document = shop.select("--to", "LOCAL_CHANGES_NOT_COMMITTED", start="LATEST_COMMIT")
    assert listed(document) == {
        "Cart.java": "modified",
        "Gate.java": "modified",
        "BookTest.java": "added",
        "Old.java": "deleted",
    }
    assert related(document) == {"CartTest", "GateTest", "BookTest"}
    assert shop.select("--to", "LATEST_COMMIT", start="LATEST_COMMIT")["files"] == []


def test_a_file_that_only_left_the_index_or_was_touched_is_unchanged(shop):
    (shop.root / "link").symlink_to("pom.xml")
    git(shop.commit().root, "rm", "-q", "--cached", "pom.xml")
    for name in ("README.md", "link"):
        os.utime(shop.root / name, (1, 1), follow_symlinks=False)
    assert shop.select(start="HEAD")["files"] == []


@pytest.mark.parametrize("mark", ["--assume-unchanged", "--skip-worktree"])
def test_an_edit_counts_although_git_is_told_not_to_look(shop, mark):
    shop.commit_as_before(CART)
    git(shop.root, "update-index", mark, shop.file("Cart.java"), shop.file("Gate.java"), "README.md")
    shop.file("README.md").unlink()
    document = shop.select(start="HEAD")
    # A sparse checkout lacks the files that it skips.
    assert listed(document) == {"Cart.java": "modified"} | ({"README.md": "deleted"} if "assume" in mark else {})
    assert related(document) == {"CartTest"}


def test_an_ignored_source_or_resource_counts_if_it_is_newer_than_the_start(shop):
    write_files(shop.root, {".git/info/exclude": "Gate.java\nrates/\n.DS_Store\nout/\n"})
    ignored = [shop.file("Gate.java"), *shop.file("src/main/resources/rates").iterdir()]
    for path in ignored:
        os.utime(path, (1, 1))
    shop.commit()
    write_files(shop.root, {"src/main/resources/.DS_Store": "", "out/production/resources/a.properties": ""})
    assert shop.select(start="HEAD")["files"] == []
    for path in ignored:
        os.utime(path, (time.time() + 5,) * 2)
    assert related(shop.select(start="HEAD")) == {"GateTest", "TextsTest"}
    assert shop.select("--to", "HEAD", start="HEAD")["files"] == []


def test_a_run_is_refused_while_the_copy_of_a_resource_is_out_of_date(shop):
    shop.commit()
    for name, fee in (("copied.properties", 2), ("edited.properties", 1)):
        write_files(shop.file("src/main/resources"), {name: "name=${name}\nfee=2\n"})
        write_files(shop.file("target/classes"), {name: f"name=shop\nfee={fee}\n"})
        os.utime(shop.file(f"target/classes/{name}"), (1, 1))
    assert "edited.properties: it was edited after" in shop.fika("--run", start="HEAD", status=2).stderr


def test_a_source_file_that_moved_is_compared_with_its_old_self(shop):
    text = shop.file("Cart.java").read_text()
    shop.change({"Cart.java": None, "src/main/java/elsewhere/Cart.java": text.replace("+= price", "-= price")})
    document = shop.select("--to", "HEAD")
    assert document["files"][0]["renamedFrom"] == "src/main/java/elsewhere/Cart.java"
    assert [change["name"] for change in document["changes"]] == ["shop.Cart.add(int)"]


@pytest.mark.parametrize("name", ["größe ü.csv", 'a"b\\c.csv', "line\nend.csv", "-x*[.csv", ":(top)\t.csv"])
@pytest.mark.parametrize("end", ["HEAD", "LOCAL_CHANGES_NOT_COMMITTED"])
def test_odd_file_names(shop, name, end):
    path = f"src/main/resources/rates/{name}"
    write_files(shop.project, {path: "new"})
    shop.change({path: "old"})
    os.utime(shop.project / path, (1, 1))
    document = shop.select("--to", end)
    assert [file["file"] for file in document["files"]] == [path]
    assert related(document) == {"TextsTest"}


def test_a_merge_base_leaves_out_what_the_other_branch_did(shop):
    shop.commit_as_before(CART)
    git(shop.root, "checkout", "-q", "-b", "other")
    shop.commit_as_before(CART | GATE)
    git(shop.root, "checkout", "-q", "-b", "topic", "main", "-f")
    shutil.copytree(built("shop"), shop.project, dirs_exist_ok=True)
    shop.commit()
    assert related(shop.select("--to", "topic", start="other")) == {"CartTest", "GateTest"}
    assert related(shop.select("--to", "topic", "--merge-base", start="other")) == {"CartTest"}


def test_the_latest_push(shop):
    clone = clone_of(shop.commit_as_before(CART))
    shutil.copytree(built("shop"), clone.project, dirs_exist_ok=True)
    clone.commit()
    # What others pushed since is not ours.
    shop.commit_as_before(CART | GATE)
    git(clone.root, "fetch", "-q")
    assert related(clone.select("--to", "LATEST_COMMIT", start="LATEST_PUSH")) == {"CartTest"}
    assert clone.select("--to", "LATEST_PUSH", start="HEAD~")["changes"] == []
    assert "git push -u" in shop.fika(start="LATEST_PUSH", status=2).stderr


def test_an_edit_in_a_merge_has_no_other_commit_s_issue(shop):
    cart = shop.file("Cart.java").read_text()
    unmerged = cart.replace("return total", "return -total")
    shop.commit_as_before({"Cart.java": unmerged.replace("+= price", "-= price")})
    shop.commit_as_before({"Cart.java": unmerged}, "SHOP-1 Add")
    git(shop.root, "add", "-A")
    merge = git(shop.root, "commit-tree", "-p", "HEAD", "-p", "HEAD~", "-m", "Merge", git(shop.root, "write-tree"))
    git(shop.root, "reset", "-q", merge)
    issues = {change["name"]: change["issue"] for change in shop.select(start="HEAD~2")["changes"]}
    assert issues == {"shop.Cart.add(int)": "SHOP-1", "shop.Cart.total()": None}


def test_a_shallow_clone_gets_the_remedy(shop):
    clone = clone_of(shop.change(CART), "--depth", "1")
    assert "git fetch --unshallow" in clone.fika(status=2).stderr


def test_a_partial_clone_is_not_filled(shop):
    git(shop.change(CART).root, "config", "uploadpack.allowFilter", "true")
    clone = clone_of(shop, "--filter=blob:none")
    before = files_below(clone.root / ".git")
    assert "git log -p" in clone.fika("--to", "HEAD", status=2).stderr
    assert files_below(clone.root / ".git") == before


@pytest.mark.parametrize(
    ("start", "remedy"),
    [
        ("nowhere", "Name a commit"),
        ("main...HEAD", "--merge-base"),
        ("LOCAL_CHANGES_NOT_COMMITTED", "--from LATEST_COMMIT"),
    ],
)
def test_a_bad_revision_gets_the_remedy(shop, start, remedy):
    assert remedy in shop.commit().fika(start=start, status=2).stderr


def test_a_folder_outside_any_repository_is_refused(shop):
    shutil.rmtree(shop.root / ".git")
    done = shop.fika(status=2, env={"GIT_CEILING_DIRECTORIES": str(shop.root.parent)})
    assert "not in a git work tree" in done.stderr


def test_a_project_in_a_subfolder(tmp_path):
    shop = Checkout.of(built("shop"), tmp_path, "services/shop")
    write_files(
        shop.root,
        {"web/app.js": "", "other/pom.xml": "", "other/src/main/java/shop/Gate.java": "package shop; class Gate { }"},
    )
    shop.change(
        {
            **CART,
            "../../web/app.js": "old",
            "../../other/pom.xml": "old",
            "../../other/src/main/java/shop/Gate.java": "",
        }
    )
    assert shop.select()["summary"]["selectedClasses"] == 3
    assert "CartTest" in fika("select", shop.project, "--from", "HEAD~", cwd=tmp_path).stdout
    assert set(disconnected(shop.change({"../../gradle/libs.versions.toml": ""}).select()).values()) == {"build-file"}


def test_a_resource_that_the_build_takes_from_outside_the_project(tmp_path):
    shop = Checkout.of(built("shop"), tmp_path, "shop")
    write_files(shop.root, {"shared/fees.txt": "new", "shop/target/classes/fees.txt": "new"})
    assert set(disconnected(shop.change({"../shared/fees.txt": "old"}).select()).values()) == {"unnamed-resource"}


def test_nothing_is_touched_and_no_setting_matters(shop, tmp_path):
    write_files(shop.project, {".gitattributes": "* diff=loud filter=loud\n"})
    shop.commit_as_before({**CART, "Limits.java": ("= 10", "= 11")})
    shop.commit_as_before(CART, "SHOP-7 Lower the limit")
    expected = shop.select()
    mark = f"touch {tmp_path}/ran; cat"
    settings = {
        "diff.noprefix": "true",
        "diff.relative": "true",
        "diff.renames": "copies",
        "diff.external": mark,
        "diff.loud.textconv": mark,
        "filter.loud.clean": mark,
        "filter.loud.required": "true",
        "core.fsmonitor": mark,
        "core.quotePath": "true",
        "core.abbrev": "5",
        "color.ui": "always",
        "grep.patternType": "perl",
        "grep.lineNumber": "true",
        "log.showSignature": "true",
        "i18n.logOutputEncoding": "UTF-16",
        "status.showUntrackedFiles": "no",
        "submodule.recurse": "true",
    }
    for key, value in settings.items():
        git(shop.root, "config", key, value)
    for path in (shop.project / "src").rglob("*.java"):
        os.utime(path, (1, 1))

    def state():
        return files_below(shop.root), {path: path.stat().st_mtime_ns for path in shop.root.rglob("*")}

    before = state()
    assert shop.select(env={"GIT_DIR": ".git/nowhere", "GIT_LITERAL_PATHSPECS": "1"}) == expected
    assert related(expected) == {"CartTest", "GateTest"}
    assert state() == before
    assert not (tmp_path / "ran").exists()


def test_the_output_of_builds_and_of_this_program_is_no_change(shop):
    shop.commit()
    (shop.project / ".git/info").mkdir(exist_ok=True)
    (shop.project / ".gitignore").write_text("")
    fika("analyze", ".", cwd=shop.project)
    assert listed(shop.select(start="HEAD")) == {".gitignore": "modified"}
