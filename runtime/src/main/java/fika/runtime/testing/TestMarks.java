package fika.runtime.testing;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The signs of which framework a class was written for. Which of its methods are tests is left to that framework. */
final class TestMarks {
    /** A static method that makes a suite of JUnit 3. */
    static final String SUITE_METHOD = "suite()";
    /** The engines of the JUnit Platform put this on their annotations or base classes. */
    static final String TESTABLE = "org.junit.platform.commons.annotation.Testable";

    private TestMarks() {}

    /** The names of the class's superclasses, and of the annotations on them and their methods. */
    static Set<String> of(Class<?> type) {
        Set<String> marks = new HashSet<>();
        List<Annotation> annotations = new ArrayList<>();
        for (Class<?> level = type; level != null; level = level.getSuperclass()) {
            marks.add(level.getName());
            Collections.addAll(annotations, level.getDeclaredAnnotations());
            for (Method method : level.getDeclaredMethods()) {
                Collections.addAll(annotations, method.getDeclaredAnnotations());
                boolean makesSuite = method.getName().equals("suite") && Modifier.isStatic(method.getModifiers());
                if (makesSuite && method.getReturnType().getName().startsWith("junit.")) marks.add(SUITE_METHOD);
            }
        }
        for (Annotation annotation : annotations) {
            if (!marks.add(annotation.annotationType().getName())) continue;
            for (Annotation meta : annotation.annotationType().getDeclaredAnnotations()) {
                if (meta.annotationType().getName().equals(TESTABLE)) marks.add(TESTABLE);
            }
        }
        return marks;
    }
}
