package fika.runtime.sequence;

import fika.runtime.loading.EnvironmentLoader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Carries out statements by reflection, in one loader. */
final class Interpreter {
    private static final File TEMPORARY = new File(System.getProperty("java.io.tmpdir"));
    private static long folderCount;

    private final Members members;
    private final StandIns standIns;
    private final LogCaptures logs;
    private final List<File> folders = new ArrayList<>();
    private Throwable caught;

    Interpreter(EnvironmentLoader loader) {
        members = new Members(loader);
        standIns = new StandIns(members);
        logs = new LogCaptures(loader);
    }

    EnvironmentLoader loader() {
        return members.loader;
    }

    /** What the statement itself throws comes as the cause of an {@code InvocationTargetException}. */
    Object run(Statement[] all, int at, Object[] values) throws Statement.Invalid, InvocationTargetException {
        if (at + 1 == all.length || all[at + 1].operation != Statement.Operation.CAUGHT) return run(all[at], values);
        if (all[at + 1].type.equals("V")) return runOrNull(all[at], values);
        try {
            run(all[at], values);
        } catch (InvocationTargetException expected) {
            if (!members.type(all[at + 1].type).isInstance(expected.getCause())) throw expected;
            caught = expected.getCause();
            return null;
        }
        throw new InvocationTargetException(new IllegalStateException("nothing was thrown"));
    }

    private Object runOrNull(Statement statement, Object[] values) {
        try {
            return run(statement, values);
        } catch (Statement.Invalid | InvocationTargetException allowed) {
            return null;
        }
    }

    private Object run(Statement statement, Object[] values) throws Statement.Invalid, InvocationTargetException {
        Object[] inputs = new Object[statement.inputs.length];
        for (int at = 0; at < inputs.length; at++) inputs[at] = values[statement.inputs[at]];
        Object result;
        try {
            result = evaluate(statement, inputs);
        } catch (InvocationTargetException byTheStatement) {
            throw byTheStatement;
        } catch (IllegalArgumentException
                | NullPointerException
                | ClassCastException
                | ReflectiveOperationException misfit) {
            throw new Statement.Invalid("an input does not fit: " + misfit);
        } catch (IOException | RuntimeException | Error thrown) {
            throw new InvocationTargetException(thrown);
        }
        if (result != null
                && statement.type.length() > 1
                && !members.type(statement.type).isInstance(result)) {
            throw new Statement.Invalid(result.getClass().getName() + " is no " + statement.type);
        }
        return result;
    }

    void tidyUp() {
        caught = null;
        logs.closeAll();
        for (File folder : folders) delete(folder);
        folders.clear();
    }

    private Object evaluate(Statement statement, Object[] inputs)
            throws Statement.Invalid, ReflectiveOperationException, IOException {
        switch (statement.operation) {
            case LITERAL:
                return statement.literal();
            case BYTES:
                return statement.content;
            case CLASS_LITERAL:
                return members.type(statement.text);
            case ARRAY:
                Object array = newArray(statement, inputs.length);
                for (int at = 0; at < inputs.length; at++) Array.set(array, at, inputs[at]);
                return array;
            case SIZED_ARRAY:
                return newArray(statement, index(inputs[0]));
            case GET_ELEMENT:
                return Array.get(inputs[0], index(inputs[1]));
            case PUT_ELEMENT:
                Array.set(inputs[0], index(inputs[1]), inputs[2]);
                return null;
            case CONSTRUCT:
                return construct((Constructor<?>) members.member(statement.member), inputs);
            case CALL:
                return method(statement).invoke(inputs[0], Arrays.copyOfRange(inputs, 1, inputs.length));
            case CALL_STATIC:
                return method(statement).invoke(null, inputs);
            case GET_FIELD:
                return field(statement).get(inputs[0]);
            case GET_STATIC:
                return field(statement).get(null);
            case PUT_FIELD:
                field(statement).set(inputs[0], inputs[1]);
                return null;
            case PUT_STATIC:
                field(statement).set(null, inputs[0]);
                return null;
            case CAST:
                return inputs[0];
            case STAND_IN:
                return standIns.create(statement, inputs);
            case TEMPORARY_FILE:
                return temporaryFile(statement.text, inputs);
            case RECEIVED:
                return StandIns.received(statement, inputs[0]);
            case LOG_CAPTURE:
                return logs.open(statement);
            case CAUGHT:
                return caught;
            default:
                return null;
        }
    }

    /** Reflection lets an inner object do without its outer one, but Java's text does not. */
    private static Object construct(Constructor<?> constructor, Object[] inputs)
            throws Statement.Invalid, ReflectiveOperationException {
        Class<?> type = constructor.getDeclaringClass();
        if (inputs.length > 0 && inputs[0] == null && !Modifier.isStatic(type.getModifiers()) && type.isMemberClass()) {
            throw new Statement.Invalid("the outer object is null");
        }
        return constructor.newInstance(inputs);
    }

    private Method method(Statement statement) throws Statement.Invalid {
        return (Method) members.member(statement.member);
    }

    private Field field(Statement statement) throws Statement.Invalid {
        return (Field) members.member(statement.member);
    }

    private Object newArray(Statement statement, int length) throws Statement.Invalid {
        return Array.newInstance(members.type(statement.type).getComponentType(), length);
    }

    private static int index(Object value) {
        return value instanceof Character ? (Character) value : ((Number) value).intValue();
    }

    private File temporaryFile(String name, Object[] content) throws IOException {
        File folder = new File(TEMPORARY, "fika" + folderCount++);
        folders.add(folder);
        Files.createDirectories(folder.toPath());
        File file = new File(folder, name);
        if (content.length == 0) return file;
        if (content[0] instanceof byte[]) Files.write(file.toPath(), (byte[]) content[0]);
        else Files.copy((InputStream) content[0], file.toPath());
        return file;
    }

    private static void delete(File file) {
        File[] children = Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
        for (int at = 0; children != null && at < children.length; at++) delete(children[at]);
        file.delete();
    }
}
