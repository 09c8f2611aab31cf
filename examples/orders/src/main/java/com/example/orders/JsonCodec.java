package com.example.orders;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import java.io.Reader;
import java.util.List;

final class JsonCodec implements Codec {
    private final Gson gson = new GsonBuilder().disableHtmlEscaping().create();

    @Override
    public List<Order> read(Reader input) {
        return List.of(gson.fromJson(input, Order[].class));
    }

    @Override
    public void write(List<Order> orders, Appendable output) {
        gson.toJson(orders, output);
    }
}
