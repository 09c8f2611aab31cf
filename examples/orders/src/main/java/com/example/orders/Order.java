package com.example.orders;

import java.math.BigDecimal;

public record Order(String id, String customer, String note, BigDecimal total) {}
