package fika.runtime;

import fika.runtime.compile.Compile;
import fika.runtime.instrument.Instrument;
import fika.runtime.sequence.RunSequences;
import fika.runtime.testing.RunTests;
import fika.runtime.worker.Handler;
import fika.runtime.worker.Worker;
import java.io.IOException;

/** Starts a worker over the environment in the file that is its one argument, and lists the requests that it serves. */
public final class Main extends Worker {
    private Main(String environmentFile) throws IOException {
        super(environmentFile);
    }

    public static void main(String[] arguments) throws IOException {
        new Main(arguments[0]).serve();
    }

    @Override
    protected Handler newHandler(String name) {
        if (name.equals("Compile")) return new Compile();
        if (name.equals("Instrument")) return new Instrument();
        if (name.equals("RunSequences")) return new RunSequences();
        if (name.equals("RunTests")) return new RunTests();
        throw new IllegalArgumentException("there is no request called " + name);
    }
}
