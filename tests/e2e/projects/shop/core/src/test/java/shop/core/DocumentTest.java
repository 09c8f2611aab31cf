package shop.core;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class DocumentTest {
    @Test
    void capitalisesTitles() {
        assertEquals("Tea", new Document().title("tea"));
    }
}
