import java.io.IOException;
import java.io.StringReader;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.function.Supplier;

/** A little of everything that a class file can hold. */
@Sample.Marked(kinds = {ElementType.TYPE, ElementType.FIELD}, inner = @Retention(RetentionPolicy.CLASS))
public class Sample implements Runnable {
    @interface Marked {
        ElementType[] kinds();

        Retention inner();
    }

    record Point(int x, long y) {}

    static final long BIG = 1L << 40;
    static final String TEXT = "nul \0 é \ud83d\ude00";

    private double share = 0.25;

    public Sample() {}

    public static void main(String[] arguments) throws IOException {
        Sample sample = new Sample();
        sample.run();
        sample.choose(arguments.length);
        Sample.first("text");
    }

    @Override
    public void run() {
        Supplier<Object> maker = () -> new Object() {};
        Supplier<String> text = maker.get()::toString;
        synchronized (this) {
            share += (text.get() + share).length() * 1.5f;
        }
    }

    Object choose(int key) {
        key += 1000;
        switch (key) {
            case -1: return new int[2][3];
            case 0: return new Point(-7, BIG);
            case 1: return Sample.class;
            default: break;
        }
        return switch (key) {
            case -100000 -> TEXT;
            case 300 -> new byte[300];
            default -> 100000;
        };
    }

    @Deprecated
    static int first(String text) throws IOException {
        try (StringReader reader = new StringReader(text)) {
            return reader.read();
        } catch (IllegalStateException e) {
            return -1;
        }
    }
}
