package fika.baseline;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import sootup.core.signatures.MethodSignature;
import sootup.core.types.ClassType;
import spoon.Launcher;
import spoon.reflect.code.CtAbstractInvocation;
import spoon.reflect.code.CtAbstractSwitch;
import spoon.reflect.code.CtConditional;
import spoon.reflect.code.CtFieldWrite;
import spoon.reflect.code.CtIf;
import spoon.reflect.code.CtLoop;
import spoon.reflect.cu.SourcePosition;
import spoon.reflect.declaration.CtAnonymousExecutable;
import spoon.reflect.declaration.CtConstructor;
import spoon.reflect.declaration.CtElement;
import spoon.reflect.declaration.CtExecutable;
import spoon.reflect.declaration.CtType;
import spoon.reflect.visitor.filter.TypeFilter;

/** Source text from one Spoon model. Text is cut from the file, which is cheaper than Spoon's pretty printer. */
final class SourceModel {
    record Step(String text, int conditions) {}

    record Context(List<String> constructors, List<String> fields, List<String> setters, List<String> imports) {}

    private final Map<String, CtType<?>> types = new HashMap<>();
    private final Map<List<MethodSignature>, Step> steps = new HashMap<>();
    private final Map<ClassType, Context> contexts = new HashMap<>();

    SourceModel(String sourceRoot) {
        if (sourceRoot.isEmpty()) {
            return;
        }
        Launcher launcher = new Launcher();
        launcher.addInputResource(sourceRoot);
        launcher.getEnvironment().setNoClasspath(true);
        launcher.getEnvironment().setComplianceLevel(17);
        launcher.getEnvironment().setIgnoreDuplicateDeclarations(true);
        for (CtType<?> type : launcher.buildModel().getElements(new TypeFilter<CtType<?>>(CtType.class))) {
            types.put(type.getQualifiedName(), type);
        }
    }

    /** The method's source, with a PATH comment at its call of the next method. */
    Step step(MethodSignature method, MethodSignature next) {
        return steps.computeIfAbsent(List.of(method, next), key -> find(method)
                .map(found -> new Step(withPathComment(found, next), countConditions(found)))
                .orElse(new Step("// No source", 0)));
    }

    Context context(ClassType type) {
        return contexts.computeIfAbsent(type, key -> contextOf(types.get(type.getFullyQualifiedName())));
    }

    private static Context contextOf(CtType<?> type) {
        if (type == null || !type.getPosition().isValidPosition()) {
            return new Context(List.of(), List.of(), List.of(), List.of());
        }
        return new Context(
                texts(type.getTypeMembers().stream().filter(CtConstructor.class::isInstance).toList()),
                texts(type.getFields()),
                texts(type.getMethods().stream()
                        .filter(method -> method.getType().getSimpleName().equals("void"))
                        .filter(method -> !method.getElements(CtFieldWrite.class::isInstance).isEmpty())
                        .toList()),
                texts(type.getPosition().getCompilationUnit().getImports()));
    }

    private Optional<CtExecutable<?>> find(MethodSignature method) {
        CtType<?> type = types.get(method.getDeclClassType().getFullyQualifiedName());
        if (type == null) {
            return Optional.empty();
        }
        List<CtExecutable<?>> named = type.getTypeMembers().stream()
                .filter(member -> member instanceof CtExecutable && member.getPosition().isValidPosition())
                .<CtExecutable<?>>map(member -> (CtExecutable<?>) member)
                .filter(member -> method.getName()
                        .equals(member instanceof CtAnonymousExecutable ? "<clinit>" : member.getSimpleName()))
                .toList();
        if (named.size() == 1) {
            return Optional.of(named.get(0));
        }
        List<String> wanted = method.getParameterTypes().stream().map(Object::toString).toList();
        return named.stream().filter(candidate -> parameterTypes(candidate).equals(wanted)).findFirst();
    }

    private static List<String> parameterTypes(CtExecutable<?> method) {
        return method.getParameters().stream()
                .map(parameter -> parameter.getType().getTypeErasure().getQualifiedName())
                .toList();
    }

    private static String withPathComment(CtExecutable<?> method, MethodSignature next) {
        String text = text(method);
        for (var call : method.getElements(new TypeFilter<CtAbstractInvocation<?>>(CtAbstractInvocation.class))) {
            if (call.getPosition().isValidPosition() && call.getExecutable().getSimpleName().equals(next.getName())) {
                int end = text.indexOf('\n', call.getPosition().getSourceEnd() - method.getPosition().getSourceStart());
                int at = end < 0 ? text.length() : end;
                return text.substring(0, at) + " // PATH: next is " + Names.of(next) + text.substring(at);
            }
        }
        return text;
    }

    private static int countConditions(CtElement method) {
        return method.getElements(element -> element instanceof CtIf
                        || element instanceof CtLoop
                        || element instanceof CtAbstractSwitch
                        || element instanceof CtConditional)
                .size();
    }

    private static List<String> texts(Collection<? extends CtElement> elements) {
        return elements.stream()
                .filter(element -> element.getPosition().isValidPosition())
                .map(SourceModel::text)
                .toList();
    }

    private static String text(CtElement element) {
        SourcePosition position = element.getPosition();
        String file = position.getCompilationUnit().getOriginalSourceCode();
        return file.substring(position.getSourceStart(), position.getSourceEnd() + 1);
    }
}
