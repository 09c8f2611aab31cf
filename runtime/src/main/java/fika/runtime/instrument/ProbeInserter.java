package fika.runtime.instrument;

import fika.runtime.instrument.Instrumenter.Loss;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodNode;

/** One attempt of the {@link Instrumenter} at a class. */
final class ProbeInserter extends ClassRewriter {
    private final Instrumenter settings;
    private final Map<String, List<Probe>> probes;
    private final Map<String, Loss> losses;
    private SiteProbes sites;

    ProbeInserter(byte[] bytes, Instrumenter settings, Map<String, List<Probe>> probes, Map<String, Loss> losses) {
        super(bytes);
        this.settings = settings;
        this.probes = probes;
        this.losses = losses;
    }

    @Override
    public void visit(int version, int access, String name, String signature, String parent, String[] interfaces) {
        super.visit(version, access, name, signature, parent, interfaces);
        sites = new SiteProbes(settings.recorder, name, version & 0xFFFF, (access & Opcodes.ACC_INTERFACE) != 0);
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String descriptor, String signature, String[] thrown) {
        MethodVisitor writer = super.visitMethod(access, name, descriptor, signature, thrown);
        String key = name.concat(descriptor);
        List<Probe> wanted = probes.getOrDefault(key, Collections.emptyList());
        Loss loss = losses.get(key);
        if (loss == Loss.ALL || wanted.isEmpty() && (settings.guards == null || loss != null)) return writer;
        offsets.clear();
        return new MethodNode(api, access, name, descriptor, signature, thrown) {
            @Override
            public void visitEnd() {
                if (instructions.size() > 0) insert(new MethodEditor(this, offsets), wanted, loss == null);
                accept(writer);
            }
        };
    }

    @Override
    public void visitEnd() {
        for (MethodNode relay : sites.relays) relay.accept(cv);
        super.visitEnd();
    }

    private void insert(MethodEditor method, List<Probe> wanted, boolean inFull) {
        for (Probe probe : wanted) {
            if (!inFull || probe.isSite()) continue;
            if (probe.kind == Probe.Kind.BRANCH) {
                BranchProbes.insert(method, probe, settings.recorder);
            } else {
                Code hit = new Code().push(probe.id).call(settings.recorder, "hit", "(I)V");
                if (probe.kind == Probe.Kind.METHOD) method.onEntry(hit);
                else method.before(method.at(probe.offset), hit);
            }
        }
        if (inFull && settings.guards != null) GuardChecks.insert(method, settings.guards);
        // A site's probe comes last, so that nothing which can throw stands between it and its call.
        for (Probe probe : wanted) {
            if (probe.isSite()) sites.insert(method, probe);
        }
    }
}
