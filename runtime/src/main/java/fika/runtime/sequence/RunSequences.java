package fika.runtime.sequence;

import fika.runtime.effects.SideEffects;
import fika.runtime.loading.EnvironmentLoader;
import fika.runtime.probes.Changes;
import fika.runtime.probes.Probes;
import fika.runtime.protocol.WireReader;
import fika.runtime.protocol.WireWriter;
import fika.runtime.worker.Environment;
import fika.runtime.worker.Exchange;
import fika.runtime.worker.Handler;
import java.lang.reflect.InvocationTargetException;
import org.objectweb.asm.Type;

/** Serves {@code sequence::run_sequences}, with one part for each sequence. */
public final class RunSequences implements Handler {
    /** Mirrors {@code sequence::SequenceRun::End}. Only the C++ side can tell the last two. */
    private enum End {
        COMPLETED,
        THREW,
        INVALID,
        TIMED_OUT,
        EXITED,
        CRASHED,
        ABANDONED
    }

    /** Mirrors {@code sequence::Value::Kind}. */
    private enum Kind {
        NONE,
        NULL,
        PRIMITIVE,
        STRING,
        ENUM_CONSTANT,
        OBJECT
    }

    private static final ClassValue<String> DESCRIPTORS = new ClassValue<String>() {
        @Override
        protected String computeValue(Class<?> type) {
            return Type.getDescriptor(type);
        }
    };

    private Interpreter interpreter;

    @Override
    public void handle(WireReader request, Exchange exchange) {
        Environment.Fresh fresh = Environment.Fresh.read(request);
        boolean inFull = request.flag();
        exchange.limitIdling(request.u64());
        Changes.choose(Changes.Kind.values()[request.u8()], request.u32());
        for (int left = request.count(); left > 0; left--) {
            Statement[] statements = new Statement[request.count()];
            for (int at = 0; at < statements.length; at++) statements[at] = new Statement(request);
            EnvironmentLoader loader = exchange.environment().loader(fresh);
            if (interpreter == null || interpreter.loader() != loader) interpreter = new Interpreter(loader);
            exchange.send(run(statements, inFull, exchange));
            if (isHeapFull()) {
                exchange.retire();
                return;
            }
        }
    }

    private WireWriter run(Statement[] statements, boolean inFull, Exchange exchange) {
        Object[] values = new Object[statements.length];
        WireWriter described = new WireWriter();
        End end = End.COMPLETED;
        Throwable thrown = null;
        String problem = "";
        int done = 0;
        Probes.clear();
        SideEffects.begin();
        long start = System.nanoTime();
        try {
            for (; done < statements.length && !exchange.expired() && !exchange.exited(); done++) {
                values[done] = interpreter.run(statements, done, values);
                describe(described, statements[done], values[done], inFull);
            }
        } catch (InvocationTargetException wrapper) {
            end = End.THREW;
            thrown = wrapper.getCause();
        } catch (Statement.Invalid invalid) {
            end = End.INVALID;
            problem = invalid.getMessage();
        }
        long micros = (System.nanoTime() - start) / 1000;
        if (exchange.expired() || exchange.exited()) {
            end = exchange.expired() ? End.TIMED_OUT : End.EXITED;
            problem = exchange.expired() ? "it ran past its deadline" : "it called System.exit";
            thrown = null;
        }

        // An exception's own methods may run probes, so the trace is taken first.
        WireWriter trace = new WireWriter();
        Probes.drainTo(trace);
        WireWriter part =
                new WireWriter().u8(end.ordinal()).u64(micros).count(done).append(described);
        if (inFull || thrown == null) part.thrown(thrown);
        else part.thrownBriefly(thrown);
        part.text(problem).text(SideEffects.end()).append(trace);
        interpreter.tidyUp();
        return part;
    }

    private static void describe(WireWriter out, Statement statement, Object value, boolean inFull) {
        if (value == null || statement.type.equals("V")) {
            out.u8((statement.type.equals("V") ? Kind.NONE : Kind.NULL).ordinal());
        } else if (value instanceof String) {
            out.u8(Kind.STRING.ordinal()).text(DESCRIPTORS.get(String.class)).text(inFull ? (String) value : "");
        } else if (value instanceof Enum) {
            Enum<?> constant = (Enum<?>) value;
            out.u8(Kind.ENUM_CONSTANT.ordinal())
                    .text(DESCRIPTORS.get(constant.getDeclaringClass()))
                    .text(constant.name());
        } else if (value instanceof Boolean) {
            primitive(out, "Z", (Boolean) value ? 1 : 0);
        } else if (value instanceof Character) {
            primitive(out, "C", (Character) value);
        } else if (value instanceof Float) {
            primitive(out, "F", Float.floatToIntBits((Float) value) & 0xFFFFFFFFL);
        } else if (value instanceof Double) {
            primitive(out, "D", Double.doubleToLongBits((Double) value));
        } else if (value instanceof Integer || value instanceof Long) {
            primitive(out, value instanceof Long ? "J" : "I", ((Number) value).longValue());
        } else if (value instanceof Byte || value instanceof Short) {
            primitive(out, value instanceof Byte ? "B" : "S", ((Number) value).longValue());
        } else {
            out.u8(Kind.OBJECT.ordinal()).text(DESCRIPTORS.get(value.getClass()));
        }
    }

    private static void primitive(WireWriter out, String type, long bits) {
        out.u8(Kind.PRIMITIVE.ordinal()).text(type).u64(bits);
    }

    /** A refused array does no harm, but what static fields hold on to would fail the sequences that follow. */
    private static boolean isHeapFull() {
        Runtime runtime = Runtime.getRuntime();
        long most = runtime.maxMemory() / 4 * 3;
        if (runtime.totalMemory() - runtime.freeMemory() < most) return false;
        runtime.gc();
        return runtime.totalMemory() - runtime.freeMemory() > most / 2;
    }
}
