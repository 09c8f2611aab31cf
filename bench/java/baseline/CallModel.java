package fika.baseline;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import sootup.callgraph.CallGraph;
import sootup.callgraph.ClassHierarchyAnalysisAlgorithm;
import sootup.core.inputlocation.AnalysisInputLocation;
import sootup.core.jimple.common.expr.JDynamicInvokeExpr;
import sootup.core.jimple.common.stmt.Stmt;
import sootup.core.model.SourceType;
import sootup.core.signatures.MethodSignature;
import sootup.core.types.ClassType;
import sootup.java.bytecode.frontend.inputlocation.DefaultRuntimeAnalysisInputLocation;
import sootup.java.bytecode.frontend.inputlocation.JavaClassPathAnalysisInputLocation;
import sootup.java.core.JavaSootMethod;
import sootup.java.core.views.JavaView;

/** SootUp's CHA call graph from all public methods of the project. */
final class CallModel {
    /** What SootUp sees of the libraries. It never analyses the JDK's bodies. */
    enum Libraries {
        /** SootUp's default for a classpath. */
        WITH_BODIES,
        WITHOUT_BODIES,
        /** Neither dependencies nor the JDK: fastest, but blind to their part of the class hierarchy. */
        ABSENT
    }

    private static final int PATHS_PER_SITE = 1000;

    private final JavaView view;
    private final CallGraph graph;
    private final Set<String> jdkPackages = ModuleLayer.boot().modules().stream()
            .flatMap(module -> module.getPackages().stream())
            .collect(Collectors.toSet());
    private final Set<ClassType> projectClasses = new HashSet<>();
    private final Set<MethodSignature> entryPoints = new LinkedHashSet<>();
    private final Map<MethodSignature, List<List<MethodSignature>>> paths = new HashMap<>();
    private final Map<MethodSignature, List<MethodSignature>> callers = new HashMap<>();

    CallModel(String classes, String classpath, Libraries libraries) {
        AnalysisInputLocation project = new JavaClassPathAnalysisInputLocation(classes);
        List<AnalysisInputLocation> locations = new ArrayList<>(List.of(project));
        if (libraries != Libraries.ABSENT) {
            locations.add(new DefaultRuntimeAnalysisInputLocation(SourceType.Library));
            if (!classpath.isEmpty()) {
                SourceType type = libraries == Libraries.WITH_BODIES ? SourceType.Application : SourceType.Library;
                locations.add(new JavaClassPathAnalysisInputLocation(classpath, type));
            }
        }
        view = new JavaView(locations);
        project.getClassSources(view).forEach(source -> projectClasses.add(source.getClassType()));
        projectClasses.stream()
                .flatMap(type -> view.getClass(type).stream())
                .flatMap(type -> type.getMethods().stream())
                .filter(method -> method.isPublic() && method.hasBody())
                .forEach(method -> entryPoints.add(method.getSignature()));
        graph = new ClassHierarchyAnalysisAlgorithm(view).initialize(new ArrayList<>(entryPoints));
    }

    /** The lines of the calls, by reachable project method and by the third-party method that the bytecode names. */
    Map<MethodSignature, Map<MethodSignature, List<Integer>>> thirdPartyCalls() {
        Map<MethodSignature, Map<MethodSignature, List<Integer>>> calls = new TreeMap<>();
        for (MethodSignature caller : graph.getMethodSignatures()) {
            if (projectClasses.contains(caller.getDeclClassType())) {
                view.getMethod(caller)
                        .filter(JavaSootMethod::hasBody)
                        .ifPresent(method -> calls.put(caller, thirdPartyCallsIn(method)));
            }
        }
        return calls;
    }

    private Map<MethodSignature, List<Integer>> thirdPartyCallsIn(JavaSootMethod method) {
        Map<MethodSignature, List<Integer>> lines = new TreeMap<>();
        for (Stmt statement : method.getBody().getStmts()) {
            if (statement.isInvokableStmt()) {
                statement.asInvokableStmt().getInvokeExpr()
                        .filter(call -> !(call instanceof JDynamicInvokeExpr))
                        .map(call -> call.getMethodSignature())
                        .filter(target -> isThirdParty(target.getDeclClassType()))
                        .ifPresent(target -> lines.computeIfAbsent(target, key -> new ArrayList<>())
                                .add(statement.getPositionInfo().getStmtPosition().getFirstLine()));
            }
        }
        return lines;
    }

    private boolean isThirdParty(ClassType type) {
        return !projectClasses.contains(type) && !jdkPackages.contains(type.getPackageName().getName());
    }

    List<List<MethodSignature>> pathsTo(MethodSignature caller) {
        return paths.computeIfAbsent(caller, this::searchBackwards);
    }

    private List<List<MethodSignature>> searchBackwards(MethodSignature start) {
        List<List<MethodSignature>> found = new ArrayList<>();
        Map<MethodSignature, MethodSignature> next = new HashMap<>();
        next.put(start, null);
        Queue<MethodSignature> queue = new ArrayDeque<>(List.of(start));
        while (!queue.isEmpty() && found.size() < PATHS_PER_SITE) {
            MethodSignature method = queue.remove();
            if (entryPoints.contains(method)) {
                List<MethodSignature> path = new ArrayList<>();
                for (MethodSignature step = method; step != null; step = next.get(step)) {
                    path.add(step);
                }
                found.add(path);
                continue;
            }
            for (MethodSignature caller : callers.computeIfAbsent(method, this::projectCallers)) {
                if (!next.containsKey(caller)) {
                    next.put(caller, method);
                    queue.add(caller);
                }
            }
        }
        return found;
    }

    private List<MethodSignature> projectCallers(MethodSignature method) {
        return graph.callSourcesTo(method).stream()
                .filter(caller -> projectClasses.contains(caller.getDeclClassType()))
                .toList();
    }
}
