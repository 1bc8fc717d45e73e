package dev.belljar.vm.classfile;

import java.util.ArrayList;
import java.util.List;

/** Steps through a table of attributes for the format checks, with the rules that many attributes share. */
final class AttributeCursor {
    private final PoolFormat format;
    private final ByteReader table;
    private final List<String> seen = new ArrayList<>();
    private int left;
    private String name = "";
    private int start;

    AttributeCursor(PoolFormat format, int tableOffset) {
        this.format = format;
        this.table = new ByteReader(format.pool.bytes, tableOffset);
        this.left = table.u2();
    }

    /** Moves to the next attribute that exists in this version of the format. */
    boolean next() {
        while (left > 0) {
            left--;
            name = format.pool.utf8(format.expect(table.u2(), ConstantPool.UTF8, "attribute name"));
            start = table.skip(table.s4());
            if (Attributes.existsIn(format.pool.majorVersion, name)) {
                return true;
            }
        }
        return false;
    }

    String name() {
        return name;
    }

    ByteReader contents() {
        return new ByteReader(format.pool.bytes, start);
    }

    /** Where the current attribute ends, and after the last one, the table. */
    int end() {
        return table.position();
    }

    boolean hasSeen(String attributeName) {
        return seen.contains(attributeName);
    }

    void expectOnlyOne() {
        if (hasSeen(name)) {
            throw format.malformed("Multiple '" + name + "' attributes");
        }
        seen.add(name);
    }

    void expectLength(int length) {
        expectEnd(start + length);
    }

    void expectEnd(int offset) {
        if (offset != end()) {
            throw format.malformed("Wrong " + name + " attribute length " + (end() - start));
        }
    }

    /** Checks an attribute that appears once and holds one pool index. */
    void expectOneIndex(int tag) {
        expectOnlyOne();
        expectLength(2);
        format.expect(contents().u2(), tag, name);
    }

    /** Checks an attribute that holds a count and that many classes, and returns the count. */
    int expectClassList() {
        ByteReader in = contents();
        int count = in.u2();
        expectLength(2 + 2 * count);
        for (int i = 0; i < count; i++) {
            format.expect(in.u2(), ConstantPool.CLASS, "class");
        }
        return count;
    }

    /** Checks the attributes that classes, fields and methods may all have. */
    void checkDeclarationAttribute() {
        if (name.equals(Attributes.SYNTHETIC) || name.equals(Attributes.DEPRECATED)) {
            expectLength(0);
        } else {
            checkSignatureOrAnnotations();
        }
    }

    void checkSignatureOrAnnotations() {
        switch (name) {
            case Attributes.SIGNATURE -> expectOneIndex(ConstantPool.UTF8);
            case Attributes.ANNOTATIONS,
                    Attributes.INVISIBLE_ANNOTATIONS,
                    Attributes.TYPE_ANNOTATIONS,
                    Attributes.INVISIBLE_TYPE_ANNOTATIONS -> expectOnlyOne();
            default -> {}
        }
    }
}
