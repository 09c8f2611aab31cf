package fika.baseline;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import sootup.core.types.ClassType;

/** The fully covered lines of a JaCoCo XML report, streamed once. */
final class CoveredLines {
    private final Map<String, BitSet> byFile = new HashMap<>();
    private final Map<String, BitSet> byClass = new HashMap<>();

    CoveredLines(String report) throws IOException, XMLStreamException {
        if (!report.isEmpty()) {
            XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
            factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
            try (InputStream input = Files.newInputStream(Path.of(report))) {
                read(factory.createXMLStreamReader(input));
            }
        }
    }

    boolean contains(ClassType type, int line) {
        BitSet lines = byClass.get(type.getFullyQualifiedName().replace('.', '/'));
        return lines != null && line >= 0 && lines.get(line);
    }

    private void read(XMLStreamReader xml) throws XMLStreamException {
        String folder = "";
        BitSet lines = new BitSet();
        while (xml.hasNext()) {
            if (xml.next() != XMLStreamReader.START_ELEMENT) {
                continue;
            }
            String name = xml.getAttributeValue(null, "name");
            switch (xml.getLocalName()) {
                case "package" -> folder = name;
                case "class" -> byClass.put(name, linesOf(folder, xml.getAttributeValue(null, "sourcefilename")));
                case "sourcefile" -> lines = linesOf(folder, name);
                case "line" -> lines.set(
                        Integer.parseInt(xml.getAttributeValue(null, "nr")),
                        "0".equals(xml.getAttributeValue(null, "mi")));
                default -> {}
            }
        }
    }

    private BitSet linesOf(String folder, String file) {
        return byFile.computeIfAbsent(folder + "/" + file, key -> new BitSet());
    }
}
