package shop.digest;

import org.apache.commons.codec.digest.DigestUtils;

public class Digests {
    public static String of(String text, boolean strong) {
        if (strong) {
            return DigestUtils.sha256Hex(text);
        }
        return DigestUtils.md5Hex(text);
    }
}
