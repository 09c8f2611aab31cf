package shop.digest;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class DigestsTest {
    @Test
    void strongDigestsAreLong() {
        assertEquals(64, Digests.of("tea", true).length());
    }
}
