package dev.belljar.vm.classfile;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The InnerClasses attribute (JVMS 4.7.6). Like HotSpot, it stops at the first row that contradicts the others, and
 * then counts as empty, so that a walk to the outermost class always ends. Immutable.
 */
final class InnerClassTable {
    private static final int NONE = -1;

    private final InnerClass[] rows;
    private final int[] nameIndexes;

    /** For each row, the next one with the same inner class index, and the first one that describes its outer class. */
    private final int[] nextTwin;

    private final int[] outerRow;

    InnerClassTable(ConstantPool pool, ByteReader in) {
        int count = in.u2();
        rows = new InnerClass[count];
        nameIndexes = new int[count];
        for (int i = 0; i < count; i++) {
            int inner = in.u2();
            int outer = in.u2();
            int name = in.u2();
            int flags = AccessFlags.ofClass(in.u2(), AccessFlags.OF_INNER_CLASS, pool.majorVersion);
            rows[i] = new InnerClass(inner, outer, name == 0 ? null : pool.utf8(name), flags);
            nameIndexes[i] = name;
        }
        nextTwin = new int[count];
        outerRow = new int[count];
        int[] rowPlusOneByIndex = new int[pool.size()];
        Map<String, Integer> rowByName = new HashMap<>();
        for (int i = count - 1; i >= 0; i--) {
            int inner = rows[i].innerClassIndex();
            nextTwin[i] = rowPlusOneByIndex[inner] - 1;
            rowPlusOneByIndex[inner] = i + 1;
            rowByName.put(pool.className(inner), i);
        }
        for (int i = 0; i < count; i++) {
            int outer = rows[i].outerClassIndex();
            outerRow[i] = outer == 0 ? NONE : rowByName.getOrDefault(pool.className(outer), NONE);
        }
    }

    List<InnerClass> consistentRows() {
        return firstContradiction() == NONE ? List.of(rows) : List.of();
    }

    /** Whether the contradiction is a row that stands twice, which is a format error. */
    boolean repeatsRow() {
        int row = firstContradiction();
        int twin = row == NONE ? NONE : nextTwin[row];
        return twin != NONE
                && rows[twin].outerClassIndex() == rows[row].outerClassIndex()
                && rows[twin].accessFlags() == rows[row].accessFlags()
                && nameIndexes[twin] == nameIndexes[row];
    }

    /** The first row that has a twin or whose outer classes form a circle. */
    private int firstContradiction() {
        int[] walkThatVisited = new int[rows.length];
        for (int row = 0; row < rows.length; row++) {
            int at = row;
            while (at != NONE && walkThatVisited[at] == 0) {
                walkThatVisited[at] = row + 1;
                at = outerRow[at];
            }
            if (nextTwin[row] != NONE || (at != NONE && walkThatVisited[at] == row + 1)) {
                return row;
            }
        }
        return NONE;
    }
}
