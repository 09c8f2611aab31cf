package com.example.orders;

import java.io.IOException;
import java.io.Reader;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

final class CsvCodec implements Codec {
    @Override
    public List<Order> read(Reader input) throws IOException {
        List<Order> orders = new ArrayList<>();
        try (CSVParser parser = CSVFormat.DEFAULT.parse(input)) {
            for (CSVRecord row : parser) {
                orders.add(toOrder(row));
            }
        }
        return orders;
    }

    @Override
    public void write(List<Order> orders, Appendable output) throws IOException {
        for (Order order : orders) {
            CSVFormat.DEFAULT.printRecord(output, order.id(), order.customer(), order.note(), order.total());
        }
    }

    private static Order toOrder(CSVRecord row) throws IOException {
        if (row.size() != 4) {
            throw new IOException("Row " + row.getRecordNumber() + " does not have four columns");
        }
        return new Order(row.get(0), row.get(1), row.get(2), new BigDecimal(row.get(3)));
    }
}
