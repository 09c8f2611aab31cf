package fika.runtime.testing.junit4;

import java.util.function.Predicate;
import org.junit.runner.Description;
import org.junit.runner.manipulation.Filter;

/** Lets JUnit 4 run the tests whose descriptions the worker wants, and the suites that hold one. */
public final class TestFilter extends Filter {
    private final Predicate<String> wants;

    public TestFilter(Predicate<String> wants) {
        this.wants = wants;
    }

    @Override
    public boolean shouldRun(Description description) {
        for (Description child : description.getChildren()) {
            if (shouldRun(child)) return true;
        }
        return description.getChildren().isEmpty() && wants.test(description.getDisplayName());
    }

    @Override
    public String describe() {
        return "the selected tests";
    }
}
