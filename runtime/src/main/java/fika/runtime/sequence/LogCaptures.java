package fika.runtime.sequence;

import java.io.StringWriter;
import java.io.Writer;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Callable;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.StreamHandler;

/** Does what a test's {@code CapturedLog} does. Loggers outlast the project's loader, so all of it is undone. */
final class LogCaptures {
    /** Mirrors {@code frameworks::LogLibrary}. */
    private enum Library {
        JDK,
        LOGBACK,
        LOG4J1,
        LOG4J2
    }

    private final ClassLoader loader;
    private final Deque<Callable<?>> undoing = new ArrayDeque<>();

    LogCaptures(ClassLoader loader) {
        this.loader = loader;
    }

    StringWriter open(Statement statement) throws ReflectiveOperationException {
        StringWriter log = new StringWriter();
        switch (Library.values()[(int) statement.bits]) {
            case JDK:
                ofJdk(Logger.getLogger(statement.text), log);
                break;
            case LOGBACK:
                ofLogback(logger("org.slf4j.LoggerFactory", statement.text), log);
                break;
            case LOG4J1:
                ofLog4j1(logger("org.apache.log4j.Logger", statement.text), log);
                break;
            default:
                ofLog4j2(logger("org.apache.logging.log4j.LogManager", statement.text), log);
        }
        return log;
    }

    void closeAll() {
        while (!undoing.isEmpty()) {
            try {
                undoing.pop().call();
            } catch (Exception shutDownByTheCode) {
                continue;
            }
        }
    }

    private void ofJdk(Logger logger, StringWriter log) {
        Handler handler = new StreamHandler() {
            @Override
            public void publish(LogRecord record) {
                log.append(record.getMessage()).append('\n');
            }
        };
        Level level = logger.getLevel();
        logger.addHandler(handler);
        logger.setLevel(Level.ALL);
        undoing.push(() -> {
            logger.removeHandler(handler);
            logger.setLevel(level);
            return null;
        });
    }

    private void ofLogback(Object logger, StringWriter log) throws ReflectiveOperationException {
        Method message = type("ch.qos.logback.classic.spi.ILoggingEvent").getMethod("getFormattedMessage");
        InvocationHandler handler = (proxy, method, arguments) -> {
            if (method.getName().equals("equals")) return proxy == arguments[0];
            if (method.getName().equals("doAppend")) log.write(message.invoke(arguments[0]) + "\n");
            return null;
        };
        Class<?> kind = type("ch.qos.logback.core.Appender");
        Object appender = Proxy.newProxyInstance(kind.getClassLoader(), new Class<?>[] {kind}, handler);
        attach(logger, kind, appender, "detachAppender", type("ch.qos.logback.classic.Level"));
    }

    private void ofLog4j1(Object logger, StringWriter log) throws ReflectiveOperationException {
        Object layout = type("org.apache.log4j.PatternLayout").getConstructor().newInstance();
        Object appender = type("org.apache.log4j.WriterAppender")
                .getConstructor(type("org.apache.log4j.Layout"), Writer.class)
                .newInstance(layout, log);
        attach(logger, type("org.apache.log4j.Appender"), appender, "removeAppender", type("org.apache.log4j.Level"));
    }

    private void ofLog4j2(Object logger, StringWriter log) throws ReflectiveOperationException {
        String core = "org.apache.logging.log4j.core.";
        Class<?>[] parameters = {
            type(core + "StringLayout"), type(core + "Filter"), Writer.class, String.class, boolean.class, boolean.class
        };
        Object appender = type(core + "appender.WriterAppender")
                .getMethod("createAppender", parameters)
                .invoke(null, null, null, log, "test", false, true);
        appender.getClass().getMethod("start").invoke(appender);
        attach(logger, type(core + "Appender"), appender, "removeAppender", type("org.apache.logging.log4j.Level"));
    }

    private void attach(Object logger, Class<?> kind, Object appender, String detach, Class<?> levels)
            throws ReflectiveOperationException {
        Method setLevel = logger.getClass().getMethod("setLevel", levels);
        Object level = logger.getClass().getMethod("getLevel").invoke(logger);
        logger.getClass().getMethod("addAppender", kind).invoke(logger, appender);
        undoing.push(() -> {
            logger.getClass().getMethod(detach, kind).invoke(logger, appender);
            return setLevel.invoke(logger, level);
        });
        setLevel.invoke(logger, levels.getField("TRACE").get(null));
    }

    private Object logger(String factory, String name) throws ReflectiveOperationException {
        return type(factory).getMethod("getLogger", String.class).invoke(null, name);
    }

    private Class<?> type(String name) throws ClassNotFoundException {
        return Class.forName(name, true, loader);
    }
}
