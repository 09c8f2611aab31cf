package versions.core;

import org.apache.commons.text.WordUtils;

public class Titles {
    public static String of(String words) {
        return WordUtils.capitalize(words);
    }
}
