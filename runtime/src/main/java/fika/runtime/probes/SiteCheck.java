package fika.runtime.probes;

import fika.runtime.loading.EnvironmentLoader;
import fika.runtime.loading.Origin;
import fika.runtime.protocol.WireReader;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;

/** Says where the call that a site is about to make will land. In doubt, that is not the dependency. */
final class SiteCheck {
    /** Mirrors {@code worker::SiteCall::Landing}. The ordinal is also the distance in a {@code worker::Trace}. */
    enum Landing {
        TARGET,
        STAND_IN,
        NULL_RECEIVER,
        NOT_LINKED
    }

    /** Mirrors {@code worker::SiteCheck::Kind}. */
    private enum Kind {
        UNWATCHED,
        DIRECT,
        STATIC_CALL,
        VIRTUAL_CALL
    }

    private static final String[] MOCKING_PACKAGES = {
        "org.mockito.", "org.easymock.", "org.jmock.", "org.powermock.", "io.mockk.", "mockit.", "org.spockframework."
    };

    private final Kind kind;
    private final String owner;
    private final String name;
    private final String descriptor;

    SiteCheck(WireReader in) {
        kind = Kind.values()[in.u8()];
        owner = in.text().replace('/', '.');
        name = in.text();
        descriptor = in.text();
    }

    /** Throws the error of a class that cannot be loaded or initialised, which the call itself would throw next. */
    Landing land(Object receiver, EnvironmentLoader loader) {
        if (kind == Kind.VIRTUAL_CALL) {
            if (receiver == null) return Landing.NULL_RECEIVER;
            return isMock(receiver, loader) ? Landing.STAND_IN : landOn(receiver);
        }
        try {
            Class<?> type = Class.forName(owner, kind == Kind.STATIC_CALL, loader);
            boolean replaced =
                    EnvironmentLoader.originOf(type) == Origin.TEST || kind == Kind.STATIC_CALL && isMock(type, loader);
            return replaced ? Landing.STAND_IN : Landing.TARGET;
        } catch (ClassNotFoundException missing) {
            return Landing.NOT_LINKED;
        }
    }

    private Landing landOn(Object receiver) {
        Class<?> type = receiver.getClass();
        if (Proxy.isProxyClass(type)) {
            return isReal(Proxy.getInvocationHandler(receiver).getClass()) ? Landing.TARGET : Landing.STAND_IN;
        }
        try {
            return isReal(type) || inheritsRealMethod(type) ? Landing.TARGET : Landing.STAND_IN;
        } catch (LinkageError unreadable) {
            return Landing.STAND_IN;
        }
    }

    /** Whether a test's class leaves the method to the dependency or the project. */
    private boolean inheritsRealMethod(Class<?> type) {
        boolean overloaded = false;
        Method inherited = null;
        for (Class<?> supertype : EnvironmentLoader.lineage(type)) {
            boolean real = isReal(supertype);
            for (Method method : supertype.getDeclaredMethods()) {
                if (!method.getName().equals(name) || Modifier.isAbstract(method.getModifiers())) continue;
                MethodType signature = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
                boolean exact = signature.toMethodDescriptorString().equals(descriptor);
                if (exact && !real) return false;
                if (exact && inherited == null) inherited = method;
                overloaded |= !real;
            }
        }
        // A bridge passes the call on to a method of the same name.
        return inherited != null
                && EnvironmentLoader.originOf(inherited.getDeclaringClass()) != Origin.PLATFORM
                && !(inherited.isBridge() && overloaded);
    }

    /** Whether the class, or for a lambda the class that holds it, is no work of a test or of a mocking library. */
    private static boolean isReal(Class<?> type) {
        String name = type.getName();
        for (String prefix : MOCKING_PACKAGES) {
            if (name.startsWith(prefix)) return false;
        }
        Origin origin = EnvironmentLoader.originOf(type);
        int lambda = name.indexOf("$$Lambda");
        if (origin == Origin.OTHER && lambda > 0 && type.getClassLoader() instanceof EnvironmentLoader) {
            origin = ((EnvironmentLoader) type.getClassLoader()).originOf(name.substring(0, lambda));
        }
        return origin != Origin.TEST && origin != Origin.OTHER;
    }

    /** Mockito's inline mocks are objects of the real class, which it has rewritten. */
    private static boolean isMock(Object candidate, EnvironmentLoader loader) {
        Class<?> mockito = loader.loaded("org.mockito.internal.util.MockUtil");
        if (mockito == null) return false;
        try {
            Method isMock = mockito.getMethod("isMock", Object.class);
            return Modifier.isStatic(isMock.getModifiers()) && (Boolean) isMock.invoke(null, candidate);
        } catch (ReflectiveOperationException unknown) {
            return true;
        }
    }
}
