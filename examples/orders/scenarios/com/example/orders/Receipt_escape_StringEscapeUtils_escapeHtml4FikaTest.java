package com.example.orders;

import java.math.BigDecimal;
import org.junit.jupiter.api.Test;

public class Receipt_escape_StringEscapeUtils_escapeHtml4FikaTest {
    @Test
    public void testRender() {
        new Receipt("${note}", true).render(new Order("1", "ada", "<fragile>", BigDecimal.TEN));
    }
}
