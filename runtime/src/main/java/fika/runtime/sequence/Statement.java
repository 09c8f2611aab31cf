package fika.runtime.sequence;

import fika.runtime.protocol.WireReader;

/** A {@code sequence::Statement}. */
final class Statement {
    /** Mirrors {@code sequence::Operation}. */
    enum Operation {
        LITERAL,
        NULL,
        BYTES,
        CLASS_LITERAL,
        ARRAY,
        SIZED_ARRAY,
        GET_ELEMENT,
        PUT_ELEMENT,
        CONSTRUCT,
        CALL,
        CALL_STATIC,
        GET_FIELD,
        GET_STATIC,
        PUT_FIELD,
        PUT_STATIC,
        CAST,
        STAND_IN,
        TEMPORARY_FILE,
        RECEIVED,
        LOG_CAPTURE,
        CAUGHT
    }

    /** What one method of a stand-in does. */
    static final class Answer {
        /** Mirrors {@code sequence::Answer::Kind}. */
        enum Kind {
            RETURNS,
            THROWS,
            RETURNS_ARGUMENT,
            RETURNS_THIS
        }

        final String name;
        final String descriptor;
        final Kind kind;
        final int index;

        Answer(WireReader in) {
            name = in.text();
            descriptor = in.text();
            kind = Kind.values()[in.u8()];
            index = in.u32();
        }
    }

    /** The sequence is at fault, and not the code that it calls. */
    static final class Invalid extends Exception {
        private static final long serialVersionUID = 1;

        Invalid(String why) {
            super(why, null, false, false);
        }
    }

    private static final Operation[] OPERATIONS = Operation.values();

    final Operation operation;
    final String type;
    /** {@code com/foo/Bar.name.descriptor}. */
    final String member;

    final int[] inputs;
    final long bits;
    final String text;
    final byte[] content;
    final Answer[] answers;

    Statement(WireReader in) {
        operation = OPERATIONS[in.u8()];
        type = in.text();
        member = in.text();
        inputs = new int[in.count()];
        for (int at = 0; at < inputs.length; at++) inputs[at] = in.u32();
        bits = in.u64();
        content = operation == Operation.BYTES ? in.bytes() : null;
        text = operation == Operation.BYTES ? null : in.text();
        answers = new Answer[in.count()];
        for (int at = 0; at < answers.length; at++) answers[at] = new Answer(in);
    }

    Object literal() {
        switch (type.charAt(0)) {
            case 'Z':
                return bits != 0;
            case 'B':
                return (byte) bits;
            case 'C':
                return (char) bits;
            case 'S':
                return (short) bits;
            case 'I':
                return (int) bits;
            case 'J':
                return bits;
            case 'F':
                return Float.intBitsToFloat((int) bits);
            case 'D':
                return Double.longBitsToDouble(bits);
            default:
                return text.intern();
        }
    }
}
