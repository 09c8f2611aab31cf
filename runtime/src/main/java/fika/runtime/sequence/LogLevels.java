package fika.runtime.sequence;

import java.lang.reflect.InvocationTargetException;

/** The levels of loggers are kept in the JDK or in a dependency, where they would outlast the project's loader. */
final class LogLevels {
    private LogLevels() {}

    /** Has each logger whose level the statements set take its parent's again. */
    static void restore(Statement[] statements, Object[] values, Interpreter interpreter) {
        for (Statement statement : statements) {
            if (!statement.member.contains("/Logger.setLevel.") || statement.inputs.length != 2) continue;
            values[statement.inputs[1]] = null;
            try {
                interpreter.run(statement, values);
            } catch (Statement.Invalid | InvocationTargetException neverSetOrTheRoot) {
                continue;
            }
        }
    }
}
