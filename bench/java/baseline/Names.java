package fika.baseline;

import java.util.stream.Collectors;
import sootup.core.signatures.MethodSignature;

/** Signatures as the product prints them. */
final class Names {
    private Names() {}

    static String of(MethodSignature method) {
        String parameters = method.getParameterTypes().stream().map(Object::toString).collect(Collectors.joining(", "));
        return (method.getDeclClassType() + "." + method.getName() + "(" + parameters + ")").replace('$', '.');
    }
}
