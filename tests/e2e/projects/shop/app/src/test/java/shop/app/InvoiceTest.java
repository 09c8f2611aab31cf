package shop.app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class InvoiceTest {
    @Test
    void shoutsTheCustomer() {
        assertEquals("\"ACME\"", new Invoice().top("acme").toString());
    }
}
