package shop.core;

import org.apache.commons.lang3.StringUtils;

public class Document {
    public String title(String text) {
        return StringUtils.capitalize(text);
    }

    /** Only the tests of another module run this. */
    protected String heading(String text) {
        return StringUtils.upperCase(text);
    }

    /** Only a public method of another module leads here. */
    protected String footer(String text) {
        return StringUtils.reverse(text);
    }
}
