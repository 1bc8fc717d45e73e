// Checks Java serialization of object graphs, records, enums, lambdas and custom hooks.
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntBinaryOperator;

public class SerialForms {
    static class Plain {
        int notSaved = 1;

        Plain() {
            System.out.println("Plain constructor");
        }
    }

    static class Node extends Plain implements Serializable {
        static final List<String> LOG = new ArrayList<>();
        final String name;
        Node next;
        transient int cache = 5;
        double[] weights = {0.5, -0.0};
        char mark = 'm';

        Node(String name) {
            this.name = name;
            notSaved = 2;
        }

        private void writeObject(ObjectOutputStream out) throws IOException {
            out.defaultWriteObject();
            out.writeLong(99);
        }

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            in.defaultReadObject();
            LOG.add(name + in.readLong());
        }
    }

    record Range(int low, int high, Thread.State state) implements Serializable {
        Range {
            System.out.println("Range constructor " + low);
        }
    }

    static class Single implements Serializable {
        static final Single ONE = new Single();

        private Object readResolve() {
            return ONE;
        }
    }

    static byte[] save(Object o) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(o);
        }
        return bytes.toByteArray();
    }

    static <T> T copy(T o) throws Exception {
        return (T) new ObjectInputStream(new ByteArrayInputStream(save(o))).readObject();
    }

    public static void main(String[] args) throws Exception {
        Node a = new Node("a"), b = new Node("b");
        a.next = b;
        b.next = a;
        Node c = copy(a);
        System.out.println(c.name + c.next.name + " " + (c.next.next == c) + " " + c.cache + " " + c.notSaved + " "
                + Arrays.toString(c.weights) + c.mark + " " + Node.LOG);
        System.out.println("default UID " + ObjectStreamClass.lookup(Node.class).getSerialVersionUID() + " "
                + ObjectStreamClass.lookup(int[].class).getSerialVersionUID());
        Range range = new Range(1, 9, Thread.State.BLOCKED);
        System.out.println(copy(range) + " " + (copy(Single.ONE) == Single.ONE) + " "
                + HexFormat.of().formatHex(save(range)));
        System.out.println(copy(new TreeMap<>(Map.of("k", new ArrayList<>(List.of(1, 2L, 3f)), "j", new BitSet()))));
        int offset = 7;
        System.out.println("lambda "
                + copy((IntBinaryOperator & Serializable) (x, y) -> x * y + offset)
                        .applyAsInt(5, 6));
        try {
            save(List.of(new Object()));
        } catch (NotSerializableException e) {
            System.out.println(e.getClass().getName());
        }
    }
}
