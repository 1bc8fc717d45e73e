package dev.belljar.binder;

import static dev.belljar.binder.VmNames.GUEST_STRINGS;
import static dev.belljar.binder.VmNames.MIRRORS;

/** A host type that carries a guest value, with the code that converts it from and to an eight-byte slot. */
enum Carrier {
    VOID('V', "", "%s;\n        return 0"),
    BOOLEAN('Z', "(int) %s != 0", "return %s ? 1 : 0"),
    BYTE('B', "(byte) %s", "return %s"),
    CHAR('C', "(char) %s", "return %s"),
    SHORT('S', "(short) %s", "return %s"),
    INT('I', "(int) %s", "return %s"),
    LONG('J', "%s", "return %s"),
    FLOAT('F', "Float.intBitsToFloat((int) %s)", "return Float.floatToRawIntBits(%s)"),
    DOUBLE('D', "Double.longBitsToDouble(%s)", "return Double.doubleToRawLongBits(%s)"),
    REFERENCE('L', "%s", "return %s"),
    STRING('L', GUEST_STRINGS + ".toHost(thread, %s)", "return " + GUEST_STRINGS + ".toGuestOrNull(thread, %s)"),
    NULLABLE_STRING('L', GUEST_STRINGS + ".toHostOrNull(thread, %s)", STRING.returnTemplate),
    CLASS('L', MIRRORS + ".classOf(thread, %s)", "return " + MIRRORS + ".mirrorOrNull(%s)"),
    NULLABLE_CLASS('L', MIRRORS + ".classOfOrNull(thread, %s)", CLASS.returnTemplate);

    private final char letter;
    private final String readTemplate;
    private final String returnTemplate;

    Carrier(char letter, String readTemplate, String returnTemplate) {
        this.letter = letter;
        this.readTemplate = readTemplate;
        this.returnTemplate = returnTemplate;
    }

    /** Stands for this type in a shape. */
    char letter() {
        return letter;
    }

    /** The expression for the argument at this position. */
    String argument(int position) {
        return readTemplate.formatted(VmNames.MEMORY + ".getLong(arguments + " + Long.BYTES * position + ")");
    }

    /** The statements that make a call and return its result as a slot. */
    String returning(String call) {
        return returnTemplate.formatted(call) + ";";
    }
}
