package shop.export;

import org.apache.commons.csv.CSVFormat;

/** Its module has no tests, so nothing records its class path. */
public class Rows {
    public static Object format(char delimiter) {
        return CSVFormat.newFormat(delimiter);
    }
}
