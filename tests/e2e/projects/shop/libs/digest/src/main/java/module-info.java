/** Surefire puts what this requires on the module path, not the class path. */
module shop.digest {
    requires org.apache.commons.codec;

    exports shop.digest;
}
