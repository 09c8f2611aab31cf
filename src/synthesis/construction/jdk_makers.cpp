// What the catalogue knows of the JDK.

#include "fika/support/base/strings.hpp"
#include "fika/synthesis/construction/actions.hpp"
#include "fika/synthesis/construction/makers.hpp"

namespace fika::construction {
namespace {

struct ListedMaker {
    std::string_view owner;
    std::string_view member;  ///< A field's name, or a method's name and the start of its descriptor.
    bool is_plain = false;
    std::string_view samples = {};
};

constexpr bool plain = true;

constexpr ListedMaker listed_makers[] = {
    {"java/lang/Integer", "valueOf(I)", plain},
    {"java/lang/Object", "<init>()", plain},
    {"java/lang/Long", "valueOf(J)", plain},
    {"java/lang/Double", "valueOf(D)", plain},
    {"java/lang/Boolean", "valueOf(Z)", plain},
    {"java/lang/Character", "valueOf(C)", plain},
    {"java/lang/Byte", "valueOf(B)", plain},
    {"java/lang/Short", "valueOf(S)", plain},
    {"java/lang/Float", "valueOf(F)", plain},
    {"java/lang/StringBuilder", "<init>(Ljava/lang/String;)", plain},
    {"java/lang/StringBuffer", "<init>(Ljava/lang/String;)", plain},
    {"java/lang/ClassLoader", "getSystemClassLoader()"},
    {"java/lang/Class", "getClassLoader()"},
    {"java/lang/RuntimeException", "<init>(Ljava/lang/String;)"},
    {"java/io/IOException", "<init>(Ljava/lang/String;)"},
    {"java/lang/RuntimeException", "<init>()", plain},
    {"java/io/IOException", "<init>()", plain},
    {"java/math/BigInteger", "valueOf(J)", plain},
    {"java/math/BigDecimal", "valueOf(J)", plain},
    {"java/math/BigDecimal", "valueOf(D)"},
    {"java/math/MathContext", "DECIMAL64"},

    {"java/util/ArrayList", "<init>()", plain},
    {"java/util/ArrayDeque", "<init>()"},
    {"java/util/HashMap", "<init>()"},
    {"java/util/HashSet", "<init>()"},
    {"java/util/LinkedList", "<init>()", plain},
    {"java/util/LinkedHashSet", "<init>()", plain},
    {"java/util/LinkedHashMap", "<init>()", plain},
    {"java/util/TreeMap", "<init>()", plain},
    {"java/util/TreeSet", "<init>()", plain},
    {"java/util/Properties", "<init>()"},
    {"java/util/Collections", "singletonList("},
    {"java/util/Collections", "enumeration("},
    {"java/util/Collections", "reverseOrder()"},
    {"java/util/List", "iterator()"},
    {"java/util/List", "listIterator()"},
    {"java/util/Collection", "stream()"},
    {"java/util/Optional", "of("},
    {"java/util/Optional", "empty()"},
    {"java/util/Optional", "ofNullable(", plain},
    {"java/util/OptionalInt", "of("},
    {"java/util/OptionalLong", "of("},
    {"java/util/OptionalDouble", "of("},
    {"java/util/AbstractMap$SimpleEntry", "<init>(Ljava/lang/Object;"},
    {"java/util/stream/IntStream", "of(I)"},
    {"java/util/concurrent/ArrayBlockingQueue", "<init>(I)"},
    {"java/util/concurrent/LinkedBlockingQueue", "<init>()"},
    {"java/util/concurrent/ConcurrentHashMap", "<init>()"},
    {"java/util/concurrent/CompletableFuture", "completedFuture("},
    {"java/util/concurrent/CompletableFuture", "<init>()"},
    {"java/util/concurrent/ForkJoinPool", "commonPool()"},
    {"java/util/concurrent/locks/ReentrantLock", "<init>()"},
    {"java/util/Locale", "US", plain},
    {"java/util/Locale", "GERMANY"},
    {"java/util/Locale", "ROOT", plain},
    {"java/util/Currency", "getInstance(Ljava/lang/String;)", !plain, "EUR|USD"},
    {"java/util/Random", "<init>(J)", plain},
    {"java/util/UUID", "<init>(JJ)"},
    {"java/util/regex/Pattern", "compile(Ljava/lang/String;)", plain, "a|.*|,|(\\w+)"},
    {"java/util/regex/Pattern", "matcher("},
    {"java/util/zip/CRC32", "<init>()"},

    {"java/util/Date", "<init>(J)", plain},
    {"java/util/GregorianCalendar", "<init>(III)", plain},
    {"java/util/TimeZone", "getTimeZone(Ljava/lang/String;)", plain, "UTC|Europe/Stockholm"},
    {"java/sql/Date", "<init>(J)"},
    {"java/sql/Time", "<init>(J)"},
    {"java/sql/Timestamp", "<init>(J)"},
    {"java/text/SimpleDateFormat", "<init>(Ljava/lang/String;)", !plain, "yyyy-MM-dd"},
    {"java/text/DecimalFormat", "<init>()"},
    {"java/time/Duration", "ofMillis("},
    {"java/time/Period", "ofDays("},
    {"java/time/Instant", "ofEpochMilli("},
    {"java/time/LocalDate", "parse(Ljava/lang/CharSequence;)", !plain, "2020-02-20"},
    {"java/time/LocalTime", "NOON"},
    {"java/time/LocalDateTime", "parse(Ljava/lang/CharSequence;)", !plain, "2020-02-20T10:15:30"},
    {"java/time/OffsetDateTime", "parse(Ljava/lang/CharSequence;)", !plain, "2020-02-20T10:15:30Z"},
    {"java/time/ZonedDateTime", "parse(Ljava/lang/CharSequence;)", !plain, "2020-02-20T10:15:30Z"},
    {"java/time/ZoneOffset", "UTC"},
    {"java/time/Clock", "fixed("},
    {"java/time/format/DateTimeFormatter", "ISO_DATE"},
    {"java/time/temporal/ChronoUnit", "SECONDS"},

    {"java/io/ByteArrayInputStream", "<init>([B)", plain},
    {"java/io/ByteArrayOutputStream", "<init>()", plain},
    {"java/io/StringReader", "<init>(", plain},
    {"java/io/StringWriter", "<init>()", plain},
    {"java/io/InputStreamReader", "<init>(Ljava/io/InputStream;)"},
    {"java/io/BufferedReader", "<init>(Ljava/io/Reader;)"},
    {"java/io/BufferedWriter", "<init>(Ljava/io/Writer;)"},
    {"java/io/BufferedInputStream", "<init>(Ljava/io/InputStream;)"},
    {"java/io/PushbackInputStream", "<init>(Ljava/io/InputStream;)"},
    {"java/io/DataInputStream", "<init>("},
    {"java/io/DataOutputStream", "<init>("},
    {"java/io/ObjectOutputStream", "<init>(Ljava/io/OutputStream;)"},
    {"java/io/ObjectInputStream", "<init>(Ljava/io/InputStream;)"},
    {"java/io/PrintStream", "<init>(Ljava/io/OutputStream;)"},
    {"java/io/PrintWriter", "<init>(Ljava/io/Writer;)"},
    {"java/io/FileInputStream", "<init>(Ljava/io/File;)"},
    {"java/io/FileOutputStream", "<init>(Ljava/io/File;)"},
    {"java/io/RandomAccessFile", "<init>(Ljava/io/File;", !plain, "r|rw"},
    {"java/io/RandomAccessFile", "getChannel()"},
    {"java/io/File", "toPath()"},
    {"java/io/File", "toURI()"},
    {"java/net/URI", "create(", !plain, "file:/a|urn:a|a"},
    {"java/net/URI", "toURL()"},
    {"java/net/InetAddress", "getLoopbackAddress()"},
    {"java/net/InetSocketAddress", "createUnresolved(", !plain, "localhost"},
    {"java/nio/ByteBuffer", "wrap([B)", plain},
    {"java/nio/CharBuffer", "wrap([C)"},
    {"java/nio/ByteOrder", "LITTLE_ENDIAN"},
    {"java/nio/channels/Channels", "newChannel("},
    {"java/nio/charset/StandardCharsets", "UTF_8", plain},
    {"java/nio/charset/StandardCharsets", "ISO_8859_1"},
    {"java/nio/charset/Charset", "newDecoder()"},
    {"java/nio/charset/Charset", "newEncoder()"},
    {"java/nio/file/StandardOpenOption", "READ"},
    {"java/nio/file/attribute/FileTime", "fromMillis("},
    {"java/security/MessageDigest", "getInstance(Ljava/lang/String;)", plain, "SHA-256"},
    {"javax/crypto/spec/SecretKeySpec", "<init>([BLjava/lang/String;)", !plain, "AES"},

    {"javax/xml/namespace/QName", "<init>(Ljava/lang/String;)"},
    {"javax/xml/parsers/DocumentBuilderFactory", "newInstance()"},
    {"javax/xml/parsers/DocumentBuilderFactory", "newDocumentBuilder()"},
    {"javax/xml/parsers/DocumentBuilder", "newDocument()"},
    {"javax/xml/parsers/DocumentBuilder", "parse(Ljava/io/InputStream;)"},
    {"javax/xml/parsers/SAXParserFactory", "newInstance()"},
    {"javax/xml/parsers/SAXParserFactory", "newSAXParser()"},
    {"javax/xml/parsers/SAXParser", "getXMLReader()"},
    {"javax/xml/transform/stream/StreamSource", "<init>(Ljava/io/InputStream;)"},
    {"javax/xml/transform/stream/StreamResult", "<init>(Ljava/io/Writer;)"},
    {"org/w3c/dom/Document", "createElement(", !plain, "a|root"},
    {"org/w3c/dom/Document", "getDocumentElement()"},
    {"org/w3c/dom/Node", "getChildNodes()"},
    {"org/xml/sax/InputSource", "<init>(Ljava/io/InputStream;)"},
    {"org/xml/sax/helpers/AttributesImpl", "<init>()"},
    {"org/xml/sax/helpers/DefaultHandler", "<init>()"},
    {"java/awt/image/BufferedImage", "<init>(III)"},
};

bool is_listed_as(const Maker& maker, std::string_view member) {
    if (maker.field != nullptr) return maker.field->name == member;
    const std::string_view name = maker.method->name();
    return contains(member, "(") && member.starts_with(name) &&
           maker.method->descriptor().starts_with(member.substr(name.size()));
}

}  // namespace

std::vector<Maker> jdk_makers(const program::Program& program) {
    std::vector<Maker> makers;
    for (const ListedMaker& listed : listed_makers) {
        const program::Class* owner = program.find(listed.owner);
        if (owner == nullptr) continue;
        for (const Maker& maker : declared_makers(*owner)) {
            if (maker.access().is_public() && !maker.access().is_synthetic() && is_listed_as(maker, listed.member))
                makers.push_back({owner, maker.method, maker.field, listed.samples, listed.is_plain});
        }
    }
    return makers;
}

std::span<const std::string_view> common_class_literals() {
    static constexpr std::string_view types[] = {"Ljava/lang/String;",
                                                 "Ljava/lang/Integer;",
                                                 "I",
                                                 "Ljava/lang/Object;",
                                                 "Ljava/lang/RuntimeException;",
                                                 "[I",
                                                 "Ljava/util/List;",
                                                 "Ljava/util/concurrent/TimeUnit;",
                                                 "Ljava/util/ArrayList;",
                                                 "Ljava/util/HashMap;",
                                                 "[Ljava/lang/String;",
                                                 "Ljava/util/Date;",
                                                 "Ljava/lang/Boolean;"};
    return types;
}

bool is_plain_data_in_jdk(std::string_view class_name) {
    if (class_name.ends_with("Exception") || class_name.ends_with("Error")) return true;
    if (class_name.starts_with("java/util/Timer") || class_name.starts_with("java/util/Formatter")) return false;
    const std::string_view package = class_name.substr(0, class_name.rfind('/'));
    return is_among(package,
                    " java/util java/util/concurrent/atomic java/util/zip java/util/jar java/text java/time "
                    "java/awt/geom org/xml/sax/helpers ") ||
           is_among(class_name, " java/awt/Color java/awt/Point java/awt/Rectangle ");
}

}  // namespace fika::construction
