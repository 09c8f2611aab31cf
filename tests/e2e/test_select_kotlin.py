"""`select` on what Kotlin's compiler copies or erases, across two modules."""

import pytest
from harness import cached_folder, java, tool, write_files
from select_projects import POM, Checkout
from test_select_across_modules import USES, all_selected

pytestmark = pytest.mark.slow

CORE = {
    "Limits": "const val MOST = 1",
    "Derived": "const val TWICE = MOST * 2",
    "Holder": "class Holder { companion object { const val SIZE = 1 } }",
    "Inline": "inline fun step(count: Int) = count + 1",
    "Outer": "inline fun twoSteps(count: Int) = step(step(count))",
    "Property": "inline val Int.next get() = this + 1",
    "Operator": "inline operator fun String.unaryMinus() = length + 1",
    "Default": "inline fun pad(width: Int = 1) = width",
    "Money": "@JvmInline value class Money(val cents: Int) { fun more() = cents + 1 }",
    "Alias": "typealias Count = Int // 1",
    "General": "fun Any.kind() = 1",
    "Special": "fun unused() = 1",
}
USERS = {
    "Most": "MOST",
    "Twice": "TWICE",
    "Size": "Holder.SIZE",
    "Step": "step(1)",
    "Steps": "twoSteps(1)",
    "Next": "1.next",
    "Minus": '-"a"',
    "Pad": "pad()",
    "Money": "Money(1).more()",
    "Kind": '"a".kind()',
}
FILES = {
    "pom.xml": POM.format("all", "<modules><module>core</module><module>app</module></modules>"),
    "core/pom.xml": POM.format("core", ""),
    "app/pom.xml": POM.format("app", USES.format("core")),
    ".gitignore": "target/",
    **{f"core/src/main/kotlin/{name}.kt": f"package core\n{text}\n" for name, text in CORE.items()},
    # Each also uses a class, so that it is not selected merely for using no main code.
    **{
        f"app/src/test/kotlin/{name}Test.kt": f"""package app\nimport core.*
            class {name}Test {{ @org.junit.Test fun works() {{ Anchor(); println({value}) }} }}"""
        for name, value in USERS.items()
    },
    "core/src/main/kotlin/Anchor.kt": "package core\nclass Anchor",
}


@pytest.fixture
def checkout(tmp_path):
    libraries = f"{tool('kotlin')}/kotlin-stdlib.jar:{tool('junit-console.jar')}"

    def make(root):
        write_files(root, FILES)
        for name, classes in (("core", "classes"), ("app", "test-classes")):
            compiler = ("-cp", f"{tool('kotlin')}/*", "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler", "-no-stdlib")
            path = f"{root}/core/target/classes:{libraries}"
            java(*compiler, "-cp", path, "-d", root / name / "target" / classes, root / name / "src")
            (root / name / "target/fika-classpath.txt").write_text(libraries)

    return Checkout.of(cached_folder((FILES, libraries), make), tmp_path)


@pytest.mark.parametrize(
    ("name", "users"),
    [
        ("Limits", {"Most", "Twice"}),
        ("Holder", {"Size"}),
        ("Inline", {"Step", "Steps"}),
        ("Property", {"Next"}),
        ("Operator", {"Minus"}),
        ("Default", {"Pad"}),
        ("Money", {"Money"}),
        ("Alias", set(USERS)),
    ],
)
def test_what_is_copied_selects_its_users(checkout, name, users):
    checkout.change({f"core/src/main/kotlin/{name}.kt": (" 1", " 2")})
    for level in ("class", "method"):
        tests = {test.partition("#")[0] for test in all_selected(checkout.select("--level", level))}
        assert tests == {f"app app.{user}Test" for user in users}


def test_a_function_that_is_gone_selects_those_that_now_get_another(checkout):
    checkout.change({"core/src/main/kotlin/Special.kt": ("fun unused", "fun String.kind() = 2\nfun unused")})
    assert all_selected(checkout.select()) == {"app app.KindTest"}
