// vm: -Xmx64m
// Loads the VM with KIND and SIZE: megabytes of live heap, threads, classes, methods, arrayClasses or frames. With no
// arguments, a little of most, and then too much.
import java.lang.classfile.ClassFile;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntSupplier;

public class Scale {
    static volatile Object garbage;

    /** With its payload, 128 bytes on Belljar. */
    record Tree(Tree left, Tree right, byte[] payload) {
        static Tree of(int nodes) {
            garbage = new int[8];
            return nodes == 0 ? null : new Tree(of(nodes / 2), of((nodes - 1) / 2), new byte[88]);
        }

        static long count(Tree tree) {
            return tree == null ? 0 : 1 + count(tree.left) + count(tree.right);
        }
    }

    static long heap(int megabytes) {
        List<Tree> forest = new ArrayList<>();
        while (forest.size() < megabytes) {
            forest.add(Tree.of(8192));
        }
        System.gc();
        return forest.stream().mapToLong(Tree::count).sum();
    }

    static long threads(int count) throws InterruptedException {
        CountDownLatch allAlive = new CountDownLatch(count + 1);
        AtomicLong sum = new AtomicLong();
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            threads.add(Thread.ofPlatform().daemon().start(() -> {
                Tree own = Tree.of(20);
                allAlive.countDown();
                try {
                    allAlive.await();
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
                sum.addAndGet(Tree.count(own));
            }));
        }
        System.gc();
        allAlive.countDown();
        for (Thread thread : threads) {
            thread.join();
        }
        return sum.get();
    }

    static class Loader extends ClassLoader {
        Class<?> define(byte[] bytes) {
            return defineClass(null, bytes, 0, bytes.length);
        }
    }

    static byte[] template(String name) {
        return ClassFile.of()
                .build(
                        ClassDesc.of(name),
                        type -> type.withInterfaceSymbols(ClassDesc.of(IntSupplier.class.getName()))
                                .withMethodBody(
                                        "<init>",
                                        ConstantDescs.MTD_void,
                                        ClassFile.ACC_PUBLIC,
                                        code -> code.aload(0)
                                                .invokespecial(
                                                        ConstantDescs.CD_Object, "<init>", ConstantDescs.MTD_void)
                                                .return_())
                                .withMethodBody(
                                        "getAsInt",
                                        MethodTypeDesc.of(ConstantDescs.CD_int),
                                        ClassFile.ACC_PUBLIC,
                                        code -> code.iconst_1().ireturn()));
    }

    static long classes(int count) throws ReflectiveOperationException {
        String template = new String(template("C10000000"), StandardCharsets.ISO_8859_1);
        Loader loader = new Loader();
        long sum = 0;
        for (int i = 0; i < count; i++) {
            byte[] bytes = template.replace("C10000000", "C" + (10_000_000 + i)).getBytes(StandardCharsets.ISO_8859_1);
            sum += ((IntSupplier) loader.define(bytes).getConstructor().newInstance()).getAsInt();
        }
        System.gc();
        return sum;
    }

    static long methods(int count) {
        int perClass = 50_000;
        Loader loader = new Loader();
        for (int i = 0; i < count / perClass; i++) {
            loader.define(ClassFile.of().build(ClassDesc.of("M" + i), type -> {
                for (int j = 0; j < perClass; j++) {
                    type.withMethod("m" + j, ConstantDescs.MTD_void, ClassFile.ACC_NATIVE, method -> {});
                }
            }));
        }
        return count;
    }

    static long arrayClasses(int count) {
        int dimensions = 250;
        Loader loader = new Loader();
        for (int i = 0; i < count / dimensions; i++) {
            Class<?> type = loader.define(template("A" + i));
            for (int j = 1; j < dimensions; j++) {
                type = type.arrayType();
            }
        }
        return count;
    }

    static long frames(int depth) {
        if (depth == 0) {
            System.gc();
            return 0;
        }
        int[] own = {1};
        garbage = own;
        return frames(depth - 1) + own[0];
    }

    static void run(String kind, int size) throws Exception {
        long start = System.nanoTime();
        try {
            long result = switch (kind) {
                case "heap" -> heap(size);
                case "threads" -> threads(size);
                case "classes" -> classes(size);
                case "methods" -> methods(size);
                case "arrayClasses" -> arrayClasses(size);
                case "frames" -> frames(size);
                default -> throw new IllegalArgumentException(kind);
            };
            System.out.println(kind + " " + size + ": " + result);
        } catch (OutOfMemoryError | StackOverflowError refusal) {
            System.out.println(kind + " " + size + ": " + refusal);
        }
        long millis = (System.nanoTime() - start) / 1_000_000;
        Files.readAllLines(Path.of("/proc/self/status")).stream()
                .filter(line -> line.startsWith("VmHWM"))
                .forEach(peak -> System.err.println("  " + millis + " ms, " + peak.replaceAll("\\s+", " ")));
    }

    public static void main(String[] args) throws Exception {
        if (args.length > 0) {
            run(args[0], Integer.parseInt(args[1]));
            return;
        }
        run("heap", 20);
        run("threads", 200);
        run("classes", 2000);
        run("frames", 3000);
        run("frames", 100_000_000);
        run("heap", 100);
    }
}
