package fika.maven.plugin;

import fika.plugin.Recorder;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/** Gives the JVMs of Surefire and Failsafe the agent that records their tests. */
@Mojo(name = "record", defaultPhase = LifecyclePhase.PROCESS_TEST_CLASSES, threadSafe = true)
public final class RecordMojo extends FikaMojo {
    @Override
    void run(RecordedBuild build) {
        if (skip || Recorder.isUnderRecord()) return;
        TestJvms.setAgent(project, recorderOf(build).jvmOption());
    }
}
