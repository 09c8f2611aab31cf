package com.example.orders;

import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** The orders of one shop. */
public final class OrderBook {
    public enum Format { CSV, JSON }

    private final List<Order> orders = new ArrayList<>();
    private int typosAllowed;

    public void setTyposAllowed(int typosAllowed) {
        this.typosAllowed = typosAllowed;
    }

    public void load(Reader input, Format format) throws IOException {
        orders.addAll(codecFor(format).read(input));
    }

    public void save(Appendable output, Format format) throws IOException {
        codecFor(format).write(orders, output);
    }

    public List<Order> ordersOf(String customer) {
        return orders.stream().filter(order -> isSameName(order.customer(), customer)).toList();
    }

    private boolean isSameName(String a, String b) {
        return a.equals(b) || typosAllowed > 0 && new LevenshteinDistance(typosAllowed).apply(a, b) >= 0;
    }

    private static Codec codecFor(Format format) {
        return format == Format.CSV ? new CsvCodec() : new JsonCodec();
    }
}
