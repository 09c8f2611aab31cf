package fika.worker;

/** About how many characters of a string must change for a comparison to hold. */
final class TextDistance {
    /** probe_code.cpp knows these by number. */
    private static final int IGNORING_CASE = 1, STARTS_WITH = 2, ENDS_WITH = 3, CONTAINS = 4;
    private static final int MOST_POSITIONS = 64;

    private TextDistance() {}

    /** For a relation that does not hold, so never 0. */
    static float between(String text, String other, int relation) {
        int surplus = text.length() - other.length();
        float distance = mismatch(text, relation == ENDS_WITH ? surplus : 0, other, relation == IGNORING_CASE);
        if (relation < STARTS_WITH) distance += Math.max(0, surplus);
        for (int start = 1; relation == CONTAINS && start <= Math.min(surplus, MOST_POSITIONS); start++) {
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
