package fika.runtime.sequence;

import fika.runtime.loading.EnvironmentLoader;
import fika.runtime.loading.Origin;
import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Makes the objects that a test's text would make with a lambda or an anonymous class. */
final class StandIns {
    private final Members members;
    private final Map<String, Constructor<?>> known = new HashMap<>();
    private int classCount;

    StandIns(Members members) {
        this.members = members;
    }

    Object create(Statement statement, Object[] inputs) throws Statement.Invalid, ReflectiveOperationException {
        StringBuilder key = new StringBuilder(statement.member);
        for (Statement.Answer answer : statement.answers) {
            key.append(answer.name)
                    .append(answer.descriptor)
                    .append(answer.kind)
                    .append(answer.index);
        }
        Constructor<?> constructor = known.get(key.toString());
        if (constructor == null) known.put(key.toString(), constructor = define(statement));
        Object[] arguments = Arrays.copyOf(inputs, constructor.getParameterCount());
        arguments[arguments.length - 1] = inputs;
        return constructor.newInstance(arguments);
    }

    private Constructor<?> define(Statement statement) throws Statement.Invalid {
        Class<?> base = members.type(statement.type);
        // In the package of the class that it extends, where that has members that only the package can see.
        String prefix = EnvironmentLoader.originOf(base) == Origin.PLATFORM ? "Jdk" : base.getName();
        String name = prefix + "$FikaStandIn" + classCount++;
        try {
            Class<?>[] parameters = base.isInterface()
                    ? new Class<?>[0]
                    : ((Constructor<?>) members.declaration(statement.member)).getParameterTypes();
            byte[] bytes = new StandInWriter(name, base).write(parameters, statement.answers);
            return members.loader.define(name, bytes).getConstructors()[0];
        } catch (LinkageError | SecurityException | TypeNotPresentException refused) {
            throw new Statement.Invalid("no stand-in can extend " + base.getName() + ": " + refused);
        }
    }
}
