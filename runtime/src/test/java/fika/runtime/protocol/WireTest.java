package fika.runtime.protocol;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

class WireTest {
    @Test
    void numbersAreBigEndianAndTextIsUtf8() throws IOException {
        String text = "a\u00e9\u20ac\ud83d\ude00";
        ByteArrayOutputStream expected = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(expected);
        out.writeLong(-2);
        out.writeInt(10);
        out.write(text.getBytes(StandardCharsets.UTF_8));
        assertArrayEquals(
                expected.toByteArray(), new WireWriter().u64(-2).text(text).toByteArray());
    }

    @Test
    void aLoneSurrogateSurvives() {
        WireReader in = new WireReader(new WireWriter().text("\ud800\0x").toByteArray());
        assertEquals("\ud800\0x", in.text());
        assertTrue(in.atEnd());
    }

    @Test
    void aCycleOfCausesEnds() {
        Exception first = new Exception();
        first.initCause(new Exception(first));
        assertEquals(2, new WireReader(new WireWriter().thrown(first).toByteArray()).count());
    }

    @Test
    void aBriefFailureHasNoCausesOrFramesAndAShortMessage() {
        Throwable thrown = new AssertionError(new String(new char[500]), new Exception());
        WireReader in = new WireReader(new WireWriter().thrownBriefly(thrown).toByteArray());
        assertEquals(1, in.count());
        assertEquals("java.lang.AssertionError", in.text());
        assertTrue(in.flag());
        assertEquals(200, in.text().length());
        assertTrue(in.flag());
        assertEquals(0, in.count());
        assertTrue(in.atEnd());
    }
}
