package fika.runtime.testing;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.platform.commons.annotation.Testable;

class TestMarksTest {
    @Testable
    @Retention(RetentionPolicy.RUNTIME)
    @interface OfSomeEngine {}

    abstract static class Old {
        @org.junit.Test
        public void old() {}
    }

    abstract static class Mixed extends Old {
        @OfSomeEngine
        void property() {}
    }

    @Test
    void aClassMayBelongToJUnit4AndToAnEngineThatNoListNames() {
        Set<String> marks = TestMarks.of(Mixed.class);
        assertTrue(new JUnit4Runner(null).recognises(marks));
        assertTrue(new PlatformRunner(null).recognises(marks));
        assertFalse(new TestNgRunner(null).recognises(marks));
        assertFalse(new PlatformRunner(null).recognises(TestMarks.of(Old.class)));
    }
}
