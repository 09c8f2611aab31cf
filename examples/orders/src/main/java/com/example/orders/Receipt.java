package com.example.orders;

import java.util.Map;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.commons.text.StringSubstitutor;
import org.apache.commons.text.WordUtils;

/** Fills a template such as {@code Dear ${customer}} from an order. */
public final class Receipt {
    private final String template;
    private final boolean html;

    public Receipt(String template, boolean html) {
        this.template = template;
        this.html = html;
    }

    public String render(Order order) {
        Map<String, String> values = Map.of(
                "customer", escape(WordUtils.capitalizeFully(order.customer())),
                "note", escape(order.note()),
                "total", order.total().toPlainString());
        return StringSubstitutor.replace(template, values);
    }

    private String escape(String text) {
        return html ? StringEscapeUtils.escapeHtml4(text) : text;
    }
}
