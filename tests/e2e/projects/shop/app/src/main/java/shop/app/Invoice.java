package shop.app;

import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import shop.core.Document;

public class Invoice extends Document {
    public Object top(String customer) {
        return new JsonPrimitive(heading(customer));
    }

    public Object bottom(String json) {
        return JsonParser.parseString(footer(json));
    }
}
