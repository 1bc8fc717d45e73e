// Checks method handle lookups and combinators, VarHandles and a retargeted MutableCallSite.
import static java.lang.invoke.MethodHandles.Lookup;
import static java.lang.invoke.MethodHandles.arrayElementVarHandle;
import static java.lang.invoke.MethodHandles.catchException;
import static java.lang.invoke.MethodHandles.constant;
import static java.lang.invoke.MethodHandles.countedLoop;
import static java.lang.invoke.MethodHandles.dropArguments;
import static java.lang.invoke.MethodHandles.filterArguments;
import static java.lang.invoke.MethodHandles.foldArguments;
import static java.lang.invoke.MethodHandles.guardWithTest;
import static java.lang.invoke.MethodHandles.insertArguments;
import static java.lang.invoke.MethodHandles.lookup;
import static java.lang.invoke.MethodHandles.permuteArguments;
import static java.lang.invoke.MethodHandles.publicLookup;
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.lang.invoke.VarHandle;
import java.lang.invoke.WrongMethodTypeException;
import java.util.Arrays;
import java.util.List;

public class HandleCombinators {
    static class Cell {
        int n = 1;
        double d;
        volatile String s = "a";
        static long total;

        Cell() {}

        Cell(int n) {
            this.n = n;
        }
    }

    static int minus(int a, int b) {
        return a - b;
    }

    static int quotient(int a, int b) {
        return a / b;
    }

    static boolean less(int a, int b) {
        return a < b;
    }

    static final MutableCallSite SITE = new MutableCallSite(constant(int.class, 1));
    static final MethodHandle CALL = SITE.dynamicInvoker();

    public static void main(String[] args) throws Throwable {
        Lookup l = lookup();
        MethodType binary = methodType(int.class, int.class, int.class);
        MethodHandle minus = l.findStatic(HandleCombinators.class, "minus", binary),
                quotient = l.findStatic(HandleCombinators.class, "quotient", binary);
        MethodHandle less = l.findStatic(HandleCombinators.class, "less", binary.changeReturnType(boolean.class)),
                length = l.findVirtual(CharSequence.class, "length", methodType(int.class));
        MethodHandle swapped = permuteArguments(minus, binary, 1, 0), distance = guardWithTest(less, swapped, minus);
        System.out.println(minus + " " + (int) minus.invokeExact(9, 4) + " "
                + swapped.invoke((byte) 9, Integer.valueOf(4)) + " " + distance.invoke(3, 10));
        System.out.println(insertArguments(minus, 0, 100).invoke(1) + " "
                + filterArguments(minus, 0, length, length).invoke("four", new StringBuilder("x")) + " "
                + foldArguments(minus, length.bindTo("abc")).invoke(10) + " "
                + minus.asSpreader(int[].class, 2).invoke(new int[] {7, 2}));
        System.out.println(catchException(
                                quotient,
                                ArithmeticException.class,
                                dropArguments(constant(int.class, -1), 0, Throwable.class))
                        .invoke(1, 0)
                + " "
                + countedLoop(constant(int.class, 5), constant(int.class, 0), minus)
                        .invoke());
        System.out.println(l.findStatic(Arrays.class, "asList", methodType(List.class, Object[].class))
                .invoke(1, "two", 3.0));
        try {
            long r = (long) minus.invokeExact(1, 2);
        } catch (WrongMethodTypeException e) {
            System.out.println("inexact call refused");
        }
        try {
            l.findVirtual(Cell.class, "absent", binary);
        } catch (NoSuchMethodException e) {
            System.out.println("no such method");
        }
        try {
            publicLookup().findGetter(Cell.class, "n", int.class);
        } catch (IllegalAccessException e) {
            System.out.println("no access");
        }
        Cell c = (Cell)
                l.findConstructor(Cell.class, methodType(void.class, int.class)).invoke(5);
        l.findSetter(Cell.class, "d", double.class).invoke(c, 2);
        VarHandle n = l.findVarHandle(Cell.class, "n", int.class),
                d = l.findVarHandle(Cell.class, "d", double.class),
                s = l.findVarHandle(Cell.class, "s", String.class);
        VarHandle total = l.findStaticVarHandle(Cell.class, "total", long.class),
                bytes = arrayElementVarHandle(byte[].class);
        System.out.println(n.compareAndSet(c, 4, 0) + " " + n.compareAndExchange(c, 5, 6) + " "
                + n.getAndBitwiseOr(c, 9) + " " + c.n + " " + d.getAndAdd(c, 0.5) + " " + c.d);
        byte[] a = {1, 127, 3};
        System.out.println(s.getAndSet(c, "b") + "" + s.getAcquire(c) + " " + total.getAndAdd(1L << 40) + " "
                + Cell.total + " " + bytes.getAndAdd(a, 1, (byte) 1) + " " + Arrays.toString(a));
        try {
            bytes.setVolatile(a, 3, (byte) 0);
        } catch (ArrayIndexOutOfBoundsException e) {
            System.out.println(e.getMessage());
        }
        long sum = 0;
        for (int i = 0; i < 300_000; i++) {
            if (i == 250_000) {
                SITE.setTarget(insertArguments(minus, 0, 1001, 1));
            }
            sum += (int) CALL.invokeExact();
        }
        System.out.println("call site " + sum);
    }
}
