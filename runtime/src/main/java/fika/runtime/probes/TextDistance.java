package fika.runtime.probes;

/** About how many characters of a string must change for a comparison to hold. */
public final class TextDistance {
    /** What a comparison asks of two strings. */
    public enum Relation {
        EQUALS("contentEquals"),
        IGNORING_CASE("equalsIgnoreCase"),
        STARTS_WITH("startsWith"),
        ENDS_WITH("endsWith"),
        CONTAINS("contains");

        private final String method;

        Relation(String method) {
            this.method = method;
        }

        /** That of the method of {@code String} with this name, or null. */
        public static Relation of(String name) {
            for (Relation relation : values()) {
                if (relation.method.equals(name)) return relation;
            }
            return null;
        }
    }

    private static final int MOST_POSITIONS = 64;

    private TextDistance() {}

    /** For a relation that does not hold, so never 0. */
    static float between(String text, String other, Relation relation) {
        int surplus = text.length() - other.length();
        float distance =
                mismatch(text, relation == Relation.ENDS_WITH ? surplus : 0, other, relation == Relation.IGNORING_CASE);
        if (relation == Relation.EQUALS || relation == Relation.IGNORING_CASE) distance += Math.max(0, surplus);
        for (int start = 1; relation == Relation.CONTAINS && start <= Math.min(surplus, MOST_POSITIONS); start++) {
            distance = Math.min(distance, mismatch(text, start, other, false));
        }
        return Math.max(distance, 0.5f);
    }

    /** A missing character counts 1, and a wrong one from a half to nearly 1, so that a search can close in on it. */
    private static float mismatch(String text, int start, String wanted, boolean ignoringCase) {
        float sum = 0;
        for (int at = 0; at < wanted.length(); at++) {
            if (start + at < 0 || start + at >= text.length()) {
                sum += 1;
                continue;
            }
            char found = text.charAt(start + at);
            char expected = wanted.charAt(at);
            int gap = Math.abs(
                    ignoringCase ? Character.toLowerCase(found) - Character.toLowerCase(expected) : found - expected);
            sum += gap / (gap + 1f);
        }
        return sum;
    }
}
