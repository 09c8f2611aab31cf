package fika.runtime.testing;

import static fika.runtime.testing.Reflection.call;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The tags, categories or groups by which the user's build chooses its tests. Only `select --run` has any. */
final class Tags {
    static final List<String> INCLUDED = listed("fika.tags.included");
    static final List<String> EXCLUDED = listed("fika.tags.excluded");

    private Tags() {}

    static boolean areSet() {
        return !INCLUDED.isEmpty() || !EXCLUDED.isEmpty();
    }

    /** For JUnit 4. What is no class name, as an expression of Surefire's, leaves no test out. */
    static boolean allowCategories(TestSession session, String owner, String method)
            throws ReflectiveOperationException {
        if (!areSet() || method.isEmpty() || !session.has(owner)) return true;
        List<Class<?>> categories = categoriesOf(session.load(owner), method);
        // The Platform takes a category for a tag, which has no subtypes.
        boolean bySubtype = !session.has("org.junit.vintage.engine.VintageTestEngine");
        for (String name : EXCLUDED) {
            if (session.has(name) && holds(categories, session.load(name), bySubtype)) return false;
        }
        for (String name : INCLUDED) {
            if (!session.has(name) || holds(categories, session.load(name), true)) return true;
        }
        return INCLUDED.isEmpty();
    }

    private static boolean holds(List<Class<?>> categories, Class<?> wanted, boolean bySubtype) {
        return bySubtype ? categories.stream().anyMatch(wanted::isAssignableFrom) : categories.contains(wanted);
    }

    private static List<Class<?>> categoriesOf(Class<?> type, String name) throws ReflectiveOperationException {
        List<Annotation> annotations = new ArrayList<>();
        Collections.addAll(annotations, type.getAnnotations());
        for (Method method : type.getMethods()) {
            if (method.getName().equals(name)) Collections.addAll(annotations, method.getAnnotations());
        }
        List<Class<?>> categories = new ArrayList<>();
        for (Annotation annotation : annotations) {
            if (annotation.annotationType().getName().equals("org.junit.experimental.categories.Category")) {
                Collections.addAll(categories, (Class<?>[]) call(annotation, "value"));
            }
        }
        return categories;
    }

    private static List<String> listed(String property) {
        List<String> items = new ArrayList<>();
        for (String item : System.getProperty(property, "").split(",")) {
            if (!item.trim().isEmpty()) items.add(item.trim());
        }
        return items;
    }
}
