"""Random Java whose calls share lines, span lines and throw. Each has a target of its own, which prints its name."""

import random


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.calls = 0
        self.names = 0

    def gap(self, percent):
        return "\n" if self.random.randrange(100) < percent else " "

    def name(self):
        self.names += 1
        return f"v{self.names}"

    def call(self, depth):
        self.calls += 1
        number = self.calls
        form = self.random.choice(["Lib.s{}({})"] * 3 + ["lib.i{}({})", "new Lib().i{}({})", "new Lib.C{}({}).n"])
        return form.format(number, self.gap(10) + self.value(depth - 1))

    def condition(self, depth):
        if depth > 0 and self.random.randrange(3) == 0:
            joint = self.random.choice(["&&", "||"])
            return f"({self.condition(depth - 1)}{self.gap(25)}{joint} {self.condition(depth - 1)})"
        return f"{self.value(depth)} % 2 == 0"

    def value(self, depth):
        kind = self.random.randrange(12) if depth > 0 else 0
        if kind < 2:
            return self.random.choice(["x", "(x + 1)", "3", "x", "(12 / (x % 7))"])
        if kind < 9:
            return self.call(depth)
        if kind == 9:
            test, one, other = self.condition(depth - 1), self.value(depth - 1), self.value(depth - 1)
            return f"({test}{self.gap(30)}? {one}{self.gap(30)}: {other})"
        if kind == 10:
            return f"maybe(x,{self.gap(20)}() ->{self.gap(20)}{self.value(depth - 1)})"
        method = f"public int getAsInt() {{ return {self.value(depth - 1)}; }}"
        return f"maybe(x, new IntSupplier() {{{self.gap(50)}{method} }})"

    def block(self, depth):
        statements = [self.statement(depth - 1) + self.gap(85) for _ in range(self.random.randint(1, 3))]
        return "{" + self.gap(80) + "".join(statements) + "}"

    def statement(self, depth):
        forms = [
            lambda: f"int {self.name()} = {self.value(2)};",
            lambda: f"sum = {self.value(1)};",
            lambda: f"if ({self.condition(1)}){self.gap(50)}return {self.value(2)};",
            lambda: f"if ({self.condition(2)}) {self.block(depth)} else {self.block(depth)}",
            lambda: f"for (int {(name := self.name())} = x % 3; {name} > 0; {name}--) {self.block(depth)}",
            lambda: f"try {self.block(depth)} catch (RuntimeException {self.name()}) {self.block(depth)}",
            lambda: f"try {self.block(depth)} finally {self.block(depth)}",
            lambda: f"try (Scope {self.name()} = new Scope()) {self.block(depth)}",
            lambda: f"synchronized (Shop.class) {self.block(depth)}",
            lambda: (
                f"switch ({self.value(1)} % 3) {{ case 0: {self.block(depth)} case 1: {self.block(depth)} break; }}"
            ),
        ]
        return self.random.choice(forms if depth > 0 else forms[:3])()


def random_program(seed, methods):
    """The sources of the library, the project and `Drive`."""
    writer = Writer(seed)
    bodies = [
        f"public static int m{at}(int x, Lib lib) {{\n{writer.block(3)}\nreturn {writer.value(2)};\n}}\n"
        for at in range(methods)
    ]
    targets = [
        f'public static int s{n}(int x) {{ return got("s{n}", x + {n}); }}\n'
        f'public int i{n}(int x) {{ return got("i{n}", x + {n}); }}\n'
        for n in range(1, writer.calls + 1)
    ]
    text = "".join(bodies)
    targets += [
        f'public static class C{n} {{ public int n; public C{n}(int x) {{ n = got("C{n}", x + {n}); }} }}\n'
        for n in range(1, writer.calls + 1)
        if f"Lib.C{n}(" in text
    ]
    runs = [
        f"try {{ Shop.m{at}({writer.random.randrange(99)}, {writer.random.choice(['null'] + ['lib'] * 5)}); }}"
        " catch (RuntimeException e) {}\n"
        for at in range(methods)
        for _ in range(writer.random.choice([0, 1, 1, 1, 2, 3]))
    ]
    library = f"""package lib; public class Lib {{ {"".join(targets)}
        static int got(String name, int x) {{
            System.out.println(name);
            if (x % 13 == 0) throw new IllegalStateException();
            return x;
        }} }}"""
    shop = f"""package app; import java.util.function.IntSupplier; import lib.Lib;
        public class Shop {{
        static int sum;
        static class Scope implements AutoCloseable {{ public void close() {{}} }}
        static int maybe(int x, IntSupplier code) {{ return x % 3 == 0 ? 0 : code.getAsInt(); }}
        {text} }}"""
    drive = f"""import app.Shop; public class Drive {{
        public static void main(String[] args) {{ lib.Lib lib = new lib.Lib(); {"".join(runs)} }} }}"""
    return {"lib/Lib.java": library}, {"app/Shop.java": shop}, {"Drive.java": drive}
