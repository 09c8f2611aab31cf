package fika.worker;

import java.util.logging.Logger;

/** The levels of java.util.logging belong to the JDK, so no new loader takes back what a sequence does to them. */
final class LogLevels {
    private LogLevels() {}

    static void restore(Statement[] statements, Object[] values) {
        for (Statement statement : statements) {
            if (!statement.member.startsWith("java/util/logging/Logger.setLevel.")) continue;
            Object logger = values[statement.inputs[0]];
            if (logger instanceof Logger && ((Logger) logger).getParent() != null) ((Logger) logger).setLevel(null);
        }
    }
}
