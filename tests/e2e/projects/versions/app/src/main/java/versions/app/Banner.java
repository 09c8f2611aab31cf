package versions.app;

import org.apache.commons.text.WordUtils;
import versions.core.Titles;

public class Banner {
    public static String of(String words) {
        return WordUtils.swapCase(Titles.of(words));
    }
}
