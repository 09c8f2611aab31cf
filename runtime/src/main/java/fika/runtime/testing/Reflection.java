package fika.runtime.testing;

import fika.runtime.protocol.InputError;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;

/** Calls a test framework, which is the user's own version and is seen only by the loader of the tests. */
final class Reflection {
    /** What a listener of a framework does. Null is the answer of a method that it does not care about. */
    interface Listener {
        Object hear(String method, Object[] arguments) throws ReflectiveOperationException;
    }

    private Reflection() {}

    /** Calls the public method that the arguments fit. {@code target} is a {@code Class} for a static one. */
    static Object call(Object target, String name, Object... arguments) throws ReflectiveOperationException {
        Class<?> owner = target instanceof Class ? (Class<?>) target : target.getClass();
        for (Method method : owner.getMethods()) {
            if (!method.getName().equals(name) || !fits(method.getParameterTypes(), arguments)) continue;
            method.setAccessible(true);
            return method.invoke(target, arguments);
        }
        throw new InputError(
                owner.getName(),
                "this version of the test framework has no method " + name,
                "Use JUnit 3.8 or later, or TestNG 6 or later");
    }

    /** An object of the named interfaces, which passes each call on to the listener. */
    static Object implement(TestSession session, Listener listener, String... interfaces)
            throws ClassNotFoundException {
        Class<?>[] types = new Class<?>[interfaces.length];
        for (int at = 0; at < types.length; at++) types[at] = session.load(interfaces[at]);
        InvocationHandler handler = (proxy, method, arguments) -> {
            if (method.getDeclaringClass() == Object.class) {
                return method.getName().equals("equals") ? proxy == arguments[0] : method.invoke(listener);
            }
            Object answer = listener.hear(method.getName(), arguments);
            return answer == null && method.getReturnType() == boolean.class ? Boolean.TRUE : answer;
        };
        return Proxy.newProxyInstance(types[0].getClassLoader(), types, handler);
    }

    private static boolean fits(Class<?>[] parameters, Object[] arguments) {
        if (parameters.length != arguments.length) return false;
        for (int at = 0; at < parameters.length; at++) {
            boolean boxed = arguments[at] instanceof Integer || arguments[at] instanceof Boolean;
            if (parameters[at].isPrimitive() ? !boxed : !parameters[at].isInstance(arguments[at])) return false;
        }
        return true;
    }
}
