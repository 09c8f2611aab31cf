package fika.baseline;

import com.fasterxml.jackson.core.JsonEncoding;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import sootup.core.signatures.MethodSignature;

/**
 * The job of `analyze` on SootUp and Spoon, with every result that is needed twice cached.
 *
 * <p>Usage: CLASSES CLASSPATH SOURCES JACOCO_XML LIBRARIES. An empty argument is an absent input.
 */
public final class Baseline {
    record PathRecord(
            String entryPoint,
            String thirdPartyMethod,
            String directCaller,
            List<String> path,
            List<String> methodSources,
            List<String> constructors,
            List<String> fieldDeclarations,
            List<String> setters,
            List<String> imports,
            String testTemplate,
            int conditionCount,
            int callCount,
            boolean covered) {}

    private Baseline() {}

    public static void main(String[] args) throws Exception {
        CallModel calls = new CallModel(args[0], args[1], CallModel.Libraries.valueOf(args[4]));
        CoveredLines coverage = new CoveredLines(args[3]);
        SourceModel sources = new SourceModel(args[2]);

        List<String> pairs = new ArrayList<>();
        List<PathRecord> records = new ArrayList<>();
        calls.thirdPartyCalls().forEach((caller, linesByTarget) -> linesByTarget.forEach((target, lines) -> {
            pairs.add(Names.of(caller) + "\t" + Names.of(target));
            if (!lines.stream().allMatch(line -> coverage.contains(caller.getDeclClassType(), line))) {
                for (List<MethodSignature> path : calls.pathsTo(caller)) {
                    records.add(describe(path, target, lines.size(), sources));
                }
            }
        }));
        records.sort(Comparator.comparingInt((PathRecord record) -> record.path().size())
                .thenComparingInt(PathRecord::conditionCount));

        Files.write(Path.of("pairs.tsv"), pairs);
        File output = new File("third_party_apis_full_methods.json");
        try (JsonGenerator json = new ObjectMapper().createGenerator(output, JsonEncoding.UTF8)) {
            json.useDefaultPrettyPrinter();
            json.writeStartObject();
            json.writeObjectField("fullMethodsPaths", records);
            json.writeEndObject();
        }
    }

    private static PathRecord describe(
            List<MethodSignature> path, MethodSignature target, int callCount, SourceModel sources) {
        List<MethodSignature> steps = new ArrayList<>(path);
        steps.add(target);
        List<String> texts = new ArrayList<>();
        int conditions = 0;
        for (int i = 0; i < path.size(); i++) {
            SourceModel.Step step = sources.step(steps.get(i), steps.get(i + 1));
            texts.add(step.text());
            conditions += step.conditions();
        }
        MethodSignature entry = path.get(0);
        MethodSignature caller = path.get(path.size() - 1);
        SourceModel.Context context = sources.context(entry.getDeclClassType());
        List<String> imports = path.stream()
                .flatMap(method -> sources.context(method.getDeclClassType()).imports().stream())
                .distinct()
                .sorted()
                .toList();
        return new PathRecord(
                Names.of(entry), Names.of(target), Names.of(caller), steps.stream().map(Names::of).toList(),
                texts, context.constructors(), context.fields(), context.setters(), imports,
                template(entry, caller, target), conditions, callCount, false);
    }

    private static String template(MethodSignature entry, MethodSignature caller, MethodSignature target) {
        String name = String.join("_", entry.getDeclClassType().getClassName(), caller.getName(),
                target.getDeclClassType().getClassName(), target.getName());
        return "package " + entry.getDeclClassType().getPackageName() + ";\n\nimport org.junit.jupiter.api.Test;\n\n"
                + "public class " + name.replace("<", "").replace(">", "") + "FikaTest {\n"
                + "    @Test\n    public void test() {\n    }\n}\n";
    }
}
