"""Projects that strain the reports: one whose every name looks like markup, and one with 50,000 sites."""

import json
import struct

from harness import compiled, fika, files_below, write_files, write_jar

MARKUP = "|`\"'<!--[a](b)*_{0}&amp;\\\x1b[31m\u202e"
METHOD = "run" + MARKUP.replace("(b)", "")
FILE = f"Odd #%41{MARKUP}.java".replace("\\", "")
DEPENDENCY = f"g</script><img src=x onerror=alert(1)>:a{MARKUP}@someone:1"
SOURCE_LINE = f'    void caller() {{ lib.Api.callee("</script><script>alert(1)</script>"); }} // {MARKUP}'
REPORTS = ["--html", "report.html", "--sarif", "report.sarif", "--markdown", "report.md"]


def with_constants_replaced(class_file, replacements):
    """The JVM allows names that Java does not."""

    def constant(text):
        return struct.pack(">BH", 1, len(text.encode())) + text.encode()

    for old, new in replacements.items():
        assert constant(old) in class_file
        class_file = class_file.replace(constant(old), constant(new))
    return class_file


def write_markup_project(folder):
    """Returns the arguments that analyse it."""
    source = f"package app;\npublic class Odd {{\n{SOURCE_LINE}\n    public void entry() {{ caller(); }}\n}}\n"
    library = "package lib; public class Api { public static void callee(String text) {} }"
    built = compiled({"app/Odd.java": source, "lib/Api.java": library})
    name = 'app/Odd<b>|`"\x1b'
    renames = {"app/Odd": name, "Odd.java": FILE, "caller": METHOD, "entry": "to" + METHOD, "callee": METHOD}
    odd = with_constants_replaced((built / "classes/app/Odd.class").read_bytes(), renames)
    write_files(folder, {f"src/app/{FILE}": source, "map.json": json.dumps({"lib": [DEPENDENCY]})})
    write_jar(folder / "<b>app.jar", {f"{name}.class": odd})
    return ["<b>app.jar", "--package-map", "map.json", "--sources", "src"]


def large_class(number):
    """Ten entry points over fifty helpers, which make ten calls each."""
    lines = [f"package app.p{number % 10};", f"public class Part{number} {{"]
    lines += [f"public void entry{at}() {{ all(); }}" for at in range(10)]
    lines += ["void all() {", *(f"help{at}();" for at in range(50)), "}"]
    for at in range(50):
        lines += [f"void help{at}() {{", *(f"lib.Api.call{number * 10 + call}();" for call in range(10)), "}"]
    return "\n".join([*lines, "}"])


def write_large_reports(folder):
    """Returns the warnings."""
    methods = "".join(f"public static void call{at}() {{}}\n" for at in range(1000))
    sources = {f"app/p{at % 10}/Part{at}.java": large_class(at) for at in range(100)}
    built = compiled({**sources, "lib/Api.java": f"package lib; public class Api {{ {methods} }}"})
    write_files(folder / "src", files_below(built / "src"))
    inputs = [built / "classes.jar", "--package", "app", "--sources", "src", "--sites-only"]
    return fika("analyze", *inputs, *REPORTS, cwd=folder).stderr
