package dev.belljar.vm.classfile;

/**
 * The grammar of names and descriptors (JVMS 4.2, 4.3), matched on ranges of encoded text so that checking a file
 * decodes nothing. Immutable.
 */
final class NameSyntax {
    static final int ILLEGAL = -1;

    private final byte[] text;
    private final boolean identifiersOnly;

    /** Before Java 5, names are made of Java identifiers only. */
    NameSyntax(byte[] text, boolean identifiersOnly) {
        this.text = text;
        this.identifiersOnly = identifiersOnly;
    }

    boolean isClassName(int start, int end) {
        return start < end && text[start] == '[' ? isFieldDescriptor(start, end) : isQualifiedName(start, end);
    }

    boolean isFieldName(int start, int end) {
        return isSimpleName(start, end, false);
    }

    /** Leaves the two special names, which start with an angle bracket, to the caller. */
    boolean isOrdinaryMethodName(int start, int end) {
        return isSimpleName(start, end, true);
    }

    boolean isFieldDescriptor(int start, int end) {
        return endOfType(start, end) == end;
    }

    /** The number of slots that a method descriptor's parameters take, or {@link #ILLEGAL}. */
    int parameterSlots(int start, int end) {
        if (start == end || text[start] != '(') {
            return ILLEGAL;
        }
        int slots = 0;
        int at = start + 1;
        while (at < end && text[at] != ')') {
            slots += text[at] == 'J' || text[at] == 'D' ? 2 : 1;
            at = endOfType(at, end);
            if (at == ILLEGAL) {
                return ILLEGAL;
            }
        }
        boolean returnsVoid = at + 2 == end && text[at + 1] == 'V';
        return returnsVoid || isFieldDescriptor(at + 1, end) ? slots : ILLEGAL;
    }

    private int endOfType(int start, int end) {
        int at = start;
        while (at < end && text[at] == '[') {
            at++;
        }
        if (at >= end || at - start > Descriptors.MAX_ARRAY_DIMENSIONS) {
            return ILLEGAL;
        }
        return switch (text[at]) {
            case 'Z', 'B', 'C', 'S', 'I', 'J', 'F', 'D' -> at + 1;
            case 'L' -> {
                int semicolon = endOfQualifiedName(at + 1, end);
                yield semicolon == ILLEGAL || semicolon == end ? ILLEGAL : semicolon + 1;
            }
            default -> ILLEGAL;
        };
    }

    private boolean isQualifiedName(int start, int end) {
        return endOfQualifiedName(start, end) == end && text[end - 1] != '/';
    }

    /** Matches a class name up to the next semicolon or the end. */
    private int endOfQualifiedName(int start, int end) {
        byte[] bytes = text;
        int part = start;
        int at = start;
        for (; at < end; at++) {
            byte next = bytes[at];
            if (next > '[') {
                continue;
            }
            if (next == ';') {
                break;
            }
            // HotSpot lets the name in an old file start with a slash, and within a descriptor end with one.
            if (next == '.' || next == '[' || (next == '/' && at == part && !(identifiersOnly && at == start))) {
                return ILLEGAL;
            }
            if (next == '/') {
                part = at + 1;
            }
        }
        boolean legal = identifiersOnly ? at > start && isIdentifier(start, at) : at > part;
        return legal ? at : ILLEGAL;
    }

    private boolean isSimpleName(int start, int end, boolean method) {
        byte[] bytes = text;
        for (int at = start; at < end; at++) {
            byte next = bytes[at];
            if (next > '[') {
                continue;
            }
            if (next == '.' || next == ';' || next == '[' || next == '/' || (method && (next == '<' || next == '>'))) {
                return false;
            }
        }
        return start < end && (!identifiersOnly || isIdentifier(start, end));
    }

    /** Passes over the slashes that the caller has judged. */
    private boolean isIdentifier(int start, int end) {
        String name = ModifiedUtf8.decode(text, start, end - start);
        int slashes = 0;
        for (int at = start; at < end; at++) {
            slashes += text[at] == '/' ? 1 : 0;
        }
        int at = 0;
        while (at < name.length()) {
            int next = name.codePointAt(at);
            if (next == '/') {
                slashes--;
            } else if (!isIdentifierCharacter(next, at == 0)) {
                return false;
            }
            at += Character.charCount(next);
        }
        return slashes == 0; // No overlong encoding hid one.
    }

    private static boolean isIdentifierCharacter(int codePoint, boolean first) {
        boolean asciiControl = codePoint != 0 && (codePoint < ' ' || codePoint == 0x7F);
        return first
                ? Character.isJavaIdentifierStart(codePoint)
                : Character.isJavaIdentifierPart(codePoint) && !asciiControl;
    }
}
