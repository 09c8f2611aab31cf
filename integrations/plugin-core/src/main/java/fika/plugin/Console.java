package fika.plugin;

import java.util.function.Consumer;

/** The log of the build. */
public final class Console {
    private final Consumer<String> info;
    private final Consumer<String> warning;

    public Console(Consumer<String> info, Consumer<String> warning) {
        this.info = info;
        this.warning = warning;
    }

    public void info(String text) {
        print(text, info);
    }

    public void warn(String text) {
        print(text, warning);
    }

    private static void print(String text, Consumer<String> level) {
        if (text.isEmpty()) return;
        for (String line : text.split("\r?\n")) level.accept(line);
    }
}
