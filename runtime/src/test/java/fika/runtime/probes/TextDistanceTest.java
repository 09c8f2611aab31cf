package fika.runtime.probes;

import static fika.runtime.probes.TextDistance.between;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import fika.runtime.probes.TextDistance.Relation;
import org.junit.jupiter.api.Test;

class TextDistanceTest {
    @Test
    void aSurplusCountsOnlyWhereTheWholeTextMustMatch() {
        assertEquals(3.5f, between("abXYZ", "ac", Relation.EQUALS));
        assertEquals(0.5f, between("abXYZ", "ac", Relation.STARTS_WITH));
        assertEquals(0.5f, between("XYZab", "ac", Relation.ENDS_WITH));
        assertEquals(0.5f, between("XabYZ", "ac", Relation.CONTAINS));
    }

    @Test
    void aNearerCharacterIsNearer() {
        assertTrue(between("c", "a", Relation.EQUALS) < between("z", "a", Relation.EQUALS));
    }
}
