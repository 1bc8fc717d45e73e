package dev.belljar.vm.classfile;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Format checking of one Code attribute (JVMS 4.7.3). The instructions are left to the verifier. */
final class CodeFormat {
    private static final int MAX_CODE_BYTES = 0xFFFF;

    private final PoolFormat format;
    private final AttributeCursor code;
    private final ByteReader in;
    private final int maxLocals;
    private final int length;

    /** Each variable as its start, length, name index and slot, in 16 bits each. */
    private final List<Long> variables = new ArrayList<>();

    private final List<Long> genericVariables = new ArrayList<>();

    CodeFormat(PoolFormat format, AttributeCursor code) {
        this.format = format;
        this.code = code;
        this.in = code.contents();
        in.skip(2);
        this.maxLocals = in.u2();
        this.length = in.s4();
    }

    void check(int argumentSlots) {
        if (length <= 0 || length > MAX_CODE_BYTES) {
            throw format.malformed("Invalid method Code length " + Integer.toUnsignedString(length));
        }
        if (argumentSlots > maxLocals) {
            throw format.malformed("Arguments can't fit into locals");
        }
        in.skip(length);
        checkHandlers();
        AttributeCursor attribute = new AttributeCursor(format, in.position());
        while (attribute.next()) {
            switch (attribute.name()) {
                case Attributes.LINE_NUMBERS -> checkLineNumbers(attribute);
                case Attributes.LOCAL_VARIABLES -> checkVariables(attribute, false);
                case Attributes.LOCAL_VARIABLE_TYPES -> checkVariables(attribute, true);
                case Attributes.STACK_MAP_TABLE -> attribute.expectOnlyOne();
                default -> {}
            }
        }
        code.expectEnd(attribute.end());
        if (!variables.isEmpty() && format.pool.majorVersion >= Versions.JAVA_5) {
            checkVariablesAgree();
        }
    }

    private void checkHandlers() {
        for (int left = in.u2(); left > 0; left--) {
            int start = in.u2();
            int end = in.u2();
            if (start >= end || end > length) {
                throw format.malformed("Illegal exception table range");
            }
            if (in.u2() >= length) {
                throw format.malformed("Illegal exception table handler");
            }
            format.expectOptional(in.u2(), ConstantPool.CLASS, "catch type");
        }
    }

    private void checkLineNumbers(AttributeCursor attribute) {
        int count = attribute.contents().u2();
        attribute.expectLength(2 + 4 * count);
        byte[] bytes = format.pool.bytes;
        int end = attribute.end();
        for (int row = end - 4 * count; row < end; row += 4) {
            if (ByteReader.u2(bytes, row) >= length) {
                throw format.malformed("Invalid pc in LineNumberTable");
            }
        }
    }

    private void checkVariables(AttributeCursor attribute, boolean generic) {
        ByteReader rows = attribute.contents();
        int count = rows.u2();
        attribute.expectLength(2 + 10 * count);
        for (int i = 0; i < count; i++) {
            int start = rows.u2();
            int span = rows.u2();
            int name = rows.u2();
            int type = rows.u2();
            int slot = rows.u2();
            if (start >= length || start + span > length) {
                String fault = start >= length ? "pc " + start : "length " + span;
                throw format.malformed("Invalid " + fault + " in " + attribute.name());
            }
            int slots = 1;
            if (generic) {
                format.checkFieldName(name);
                format.expect(type, ConstantPool.UTF8);
            } else {
                format.checkField(name, type);
                slots = Descriptors.slotsOf((char) format.pool.bytes[format.pool.textOffset(type)]);
            }
            if (slot + slots > maxLocals) {
                throw format.malformed("Invalid index " + slot + " in " + attribute.name());
            }
            (generic ? genericVariables : variables)
                    .add((long) start << 48 | (long) span << 32 | (long) slot << 16 | name);
        }
    }

    private void checkVariablesAgree() {
        Set<Long> unmatched = new HashSet<>();
        for (Long variable : variables) {
            if (!unmatched.add(variable)) {
                throw format.malformed("Duplicated LocalVariableTable attribute entry '" + nameOf(variable) + "'");
            }
        }
        for (Long variable : genericVariables) {
            if (!unmatched.remove(variable)) {
                throw format.malformed("LVTT entry for '" + nameOf(variable) + "' does not match any LVT entry");
            }
        }
    }

    private String nameOf(long variable) {
        return format.pool.utf8((int) variable & 0xFFFF);
    }
}
