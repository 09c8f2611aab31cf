package com.example.orders;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.example.orders.OrderBook.Format;
import java.io.IOException;
import java.io.StringReader;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OrdersTest {
    private static final Order ORDER = new Order("A-1", "corner bakery", "Flour, 25 kg", new BigDecimal("18.50"));

    private final OrderBook book = new OrderBook();

    @BeforeEach
    void loadOneOrder() throws IOException {
        book.load(new StringReader("A-1,corner bakery,\"Flour, 25 kg\",18.50\n"), Format.CSV);
    }

    @Test
    void findsOrdersByCustomer() {
        assertEquals(List.of(ORDER), book.ordersOf("corner bakery"));
        assertEquals(List.of(), book.ordersOf("harbour cafe"));
    }

    @Test
    void savesJson() throws IOException {
        StringBuilder json = new StringBuilder();
        book.save(json, Format.JSON);
        assertEquals("""
                [{"id":"A-1","customer":"corner bakery","note":"Flour, 25 kg","total":18.50}]""", json.toString());
    }

    @Test
    void rendersPlainReceipts() {
        assertEquals("Corner Bakery owes 18.50", new Receipt("${customer} owes ${total}", false).render(ORDER));
    }
}
