// vm: -ea -Dshape.scale=3
// Checks records, enums, sealed types, pattern switches, assertions and a -D property.
import java.util.EnumMap;
import java.util.EnumSet;

public class RecordsAndPatterns {
    sealed interface Expr permits Num, Add, Neg, Unit {}

    record Num(long value) implements Expr {
        Num {
            assert value < 1000 : "too big " + value;
        }
    }

    record Add(Expr left, Expr right) implements Expr {}

    record Neg(Expr inner) implements Expr {}

    enum Unit implements Expr {
        ONE,
        TEN {
            long size() {
                return 10;
            }
        };

        long size() {
            return 1;
        }
    }

    record Mixed(byte b, char c, float f, double d, boolean z, String s) {}

    static long eval(Expr e) {
        return switch (e) {
            case Num(long v) -> v;
            case Add(Num(long v), var r) when v == 0 -> eval(r);
            case Add(var l, var r) -> eval(l) + eval(r);
            case Neg(Neg(var x)) -> eval(x);
            case Neg n -> -eval(n.inner());
            case Unit.ONE -> 1;
            case Unit u -> u.size();
        };
    }

    static String kind(Object o) {
        return switch (o) {
            case null -> "null";
            case Integer i when i > 5 -> "big";
            case Number _ -> "number";
            case int[] a -> "ints" + a.length;
            default -> "other";
        };
    }

    public static void main(String[] args) {
        Expr e = new Add(
                new Neg(new Neg(new Num(Long.getLong("shape.scale")))),
                new Add(new Num(0), new Add(new Neg(Unit.TEN), Unit.ONE)));
        System.out.println(e + " = " + eval(e));
        Mixed m = new Mixed((byte) -1, 'm', Float.NaN, 0.0, true, null);
        System.out.println(
                m + " " + m.hashCode() + " " + m.equals(new Mixed((byte) -1, 'm', Float.NaN, 0.0, true, null)) + " "
                        + m.equals(new Mixed((byte) -1, 'm', Float.NaN, -0.0, true, null)));
        for (Object o : new Object[] {null, 9, 2, 2.5, new int[3], "s"}) {
            System.out.println(kind(o));
        }
        EnumMap<Unit, Long> sizes = new EnumMap<>(Unit.class);
        for (Unit u : EnumSet.allOf(Unit.class)) {
            sizes.put(
                    u,
                    switch (u) {
                        case ONE -> -u.size();
                        case TEN -> u.size();
                    });
        }
        System.out.println(sizes + " " + Unit.valueOf("TEN").ordinal() + " "
                + Unit.TEN.getClass().isEnum() + " " + Unit.TEN.getDeclaringClass());
        try {
            Unit.valueOf("TWO");
        } catch (IllegalArgumentException x) {
            System.out.println("no such constant");
        }
        try {
            eval(new Neg(null));
        } catch (NullPointerException x) {
            System.out.println("null selector");
        }
        try {
            new Num(5000);
            System.out.println("assertions off");
        } catch (AssertionError x) {
            System.out.println(x);
        }
    }
}
