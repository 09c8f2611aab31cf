package fika.plugin;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Properties;

/** The artifact that holds the executable for this machine, in the version of the plugin. */
public final class Release {
    public static final String EXTENSION = "exe";

    public final String group;
    public final String name;
    public final String version;
    public final String classifier;

    public Release() {
        Properties properties = new Properties();
        try (InputStream in = Release.class.getResourceAsStream("release.properties")) {
            properties.load(in);
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
        String[] parts = properties.getProperty("coordinates").split(":");
        group = parts[0];
        name = parts[1];
        version = parts[2];
        classifier = classifier(System.getProperty("os.name"), System.getProperty("os.arch"));
    }

    private static String classifier(String osName, String arch) {
        String os = osName.toLowerCase(Locale.ROOT);
        String processor = arch.matches("amd64|x86_64") ? "x86_64" : arch.matches("aarch64|arm64") ? "arm64" : null;
        if (processor != null && os.startsWith("linux")) return "linux-" + processor;
        if (processor != null && os.startsWith("mac")) return "macos-" + processor;
        // Windows runs this one on arm64 too, and beside a JVM of 32 bits.
        if (os.startsWith("windows")) return "windows-x86_64";
        throw new Failure("fika-api-finder is not released for " + osName + " on " + arch
                + ". Build it, and name it in the plugin's option `executable`, or set `skip`");
    }
}
