package dev.belljar.vm.verifier;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.belljar.vm.classfile.ClassFile;
import dev.belljar.vm.classfile.Disassembler;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;

/** Fuzzes the parser and the verifier, with the host JVM giving the verdict. A mutant is a function of its number. */
class DamagedClassesTest {
    private static final int COUNT = Integer.getInteger("belljar.fuzz.count", 4000);
    private static final long FIRST = Long.getLong("belljar.fuzz.seed", 0);
    private static final long MAX_ALLOCATED_BYTES = 16 << 20;

    /** Between them these have every kind of constant and nearly every attribute and instruction. */
    private static final List<String> SEED_CLASSES = List.of(
            "dev/belljar/vm/classfile/Descriptors",
            "dev/belljar/vm/classfile/ExceptionHandler",
            "dev/belljar/vm/verifier/Probe",
            "dev/belljar/vm/verifier/HostJudge",
            "dev/belljar/vm/verifier/Subroutines",
            "dev/belljar/vm/verifier/TypeHierarchy",
            "java/io/BufferedWriter",
            "java/lang/Deprecated",
            "java/lang/constant/ConstantDesc",
            "java/time/DayOfWeek",
            "java/util/DoubleSummaryStatistics",
            "java/util/Observable",
            "java/util/Stack",
            "java/util/concurrent/FutureTask",
            "java/util/function/Predicate",
            "java/util/zip/Adler32");

    private final ClassLibrary library = new ClassLibrary(getClass().getClassLoader());
    private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private final Map<String, Integer> tally = new TreeMap<>();
    private final Map<String, String> differences = new TreeMap<>();

    @Test
    void damagedBytesGetTheHostsVerdict() throws IOException {
        List<Mutator> real = new ArrayList<>();
        for (String name : SEED_CLASSES) {
            byte[] renamed = rename(name);
            real.add(new Mutator(renamed));
            for (int version : new int[] {46, 49, 50}) {
                real.add(new Mutator(OldClasses.rewrite(renamed, version)));
            }
            real.add(new Mutator(renamed));
        }
        List<Mutator> small = new ArrayList<>();
        for (Probe probe : Probe.all()) {
            small.add(new Mutator(probe.assemble(49)));
            small.add(new Mutator(probe.assemble(69)));
        }
        for (long number = FIRST; number < FIRST + COUNT; number++) {
            Random random = randomFor(number);
            List<Mutator> seeds = random.nextInt(5) == 0 ? small : real;
            compare("mutant " + number, seeds.get(random.nextInt(seeds.size())).mutate(random));
        }
        conclude();
    }

    @Test
    void editedMethodsGetTheHostsVerdict() throws IOException {
        RandomMethods methods = new RandomMethods(Probe.all());
        for (long number = FIRST; number < FIRST + COUNT; number++) {
            Random random = randomFor(number);
            Probe probe = methods.next(random);
            int version = new int[] {49, 49, 50, 69, 69}[random.nextInt(5)];
            byte[] bytes;
            try {
                bytes = probe.assemble(version);
            } catch (IllegalStateException twoFramesAtOneOffset) {
                continue;
            }
            compare(
                    "mutant " + number + ", version " + version + ", " + probe.method() + " " + probe.statements(),
                    bytes);
        }
        conclude();
    }

    /** Neighbouring seeds would start alike. */
    private static Random randomFor(long number) {
        return new Random(number * 0x9E3779B97F4A7C15L >>> 8);
    }

    /** A loader other than the JDK's may not define a class in {@code java.*}. */
    private byte[] rename(String name) {
        ClassWriter writer = new ClassWriter(0);
        new ClassReader(library.read(name))
                .accept(new ClassRemapper(writer, new SimpleRemapper(Opcodes.ASM9, name, "fuzz/Seed")), 0);
        return writer.toByteArray();
    }

    private void compare(String description, byte[] bytes) {
        long before = threads.getCurrentThreadAllocatedBytes();
        Verdict ours;
        try {
            ours = library.judge(bytes);
            if (ours.isAccepted() || ours.error().equals("VerifyError")) {
                readEverything(ClassFile.parse(bytes, false, false));
            }
        } catch (RuntimeException crash) {
            throw new AssertionError(description, crash);
        }
        assertThat(threads.getCurrentThreadAllocatedBytes() - before)
                .as(description)
                .isLessThan(MAX_ALLOCATED_BYTES);
        Verdict host = HostJudge.judge(bytes);
        String kind = classify(ours, host);
        tally.merge(kind, 1, Integer::sum);
        if (kind.startsWith("DIFFERENT")) {
            String gist = (ours + " / " + host).replaceAll("(?s)\n.*?(?= / |$)|\"[^\"]*\"|\\(class: .*\\) |[0-9]+", "");
            differences.putIfAbsent(gist, description + "\nBelljar: " + ours + "\nhost: " + host);
        }
    }

    private static String classify(Verdict ours, Verdict host) {
        if (ours.isAccepted() && host.isAccepted()) {
            return host.loaded().containsAll(ours.loaded()) ? "accepted" : "DIFFERENT loads";
        }
        if (ours.isAccepted() || host.isAccepted()) {
            return isLoadersRefusal(host) ? "left to the class loader" : "DIFFERENT verdict";
        }
        return ours.error().equals(host.error()) ? "refused" : "refused with another error";
    }

    /** These faults lie between a class and its supertypes or its loader, where the verifier does not look. */
    private static boolean isLoadersRefusal(Verdict host) {
        return Set.of(
                        "IllegalAccessError",
                        "IncompatibleClassChangeError",
                        "ClassCircularityError",
                        "SecurityException")
                .contains(host.error());
    }

    /** The format checks promise that no accessor can fail afterwards. */
    private static void readEverything(ClassFile file) {
        assertThat(Disassembler.disassemble(file)).isNotEmpty();
        file.innerClasses();
        file.enclosingMethod();
        file.nestMembers();
        file.permittedSubclasses();
        file.recordComponents();
        file.attributes().signature();
        file.attributes().hasAnnotation("Ljava/lang/Deprecated;");
        for (var method : file.methods()) {
            method.attributes().exceptions();
            method.attributes().methodParameters();
            if (method.code() != null) {
                method.code().localVariables();
                method.code().lineAt(0);
            }
        }
    }

    private void conclude() {
        System.out.println("Mutants " + FIRST + " to " + (FIRST + COUNT - 1) + ": " + tally);
        assertThat(String.join("\n\n", differences.values())).isEmpty();
        assertThat(tally.get("accepted")).isGreaterThan(COUNT / 20);
        assertThat(tally.get("refused")).isGreaterThan(COUNT / 4);
    }
}
