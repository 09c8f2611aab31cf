package fika.gradle;

import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;

/** The block {@code fika} of the root project. */
public interface FikaExtension {
    /** The untested calls that are accepted. */
    RegularFileProperty getBaseline();

    /** Further arguments of {@code analyze}. */
    ListProperty<String> getArguments();

    /** Neither records the tests nor applies the gate. */
    Property<Boolean> getSkip();

    /** The executable to run, in place of that in the repository. */
    RegularFileProperty getExecutable();
}
