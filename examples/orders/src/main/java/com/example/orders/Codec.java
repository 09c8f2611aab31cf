package com.example.orders;

import java.io.IOException;
import java.io.Reader;
import java.util.List;

interface Codec {
    List<Order> read(Reader input) throws IOException;

    void write(List<Order> orders, Appendable output) throws IOException;
}
