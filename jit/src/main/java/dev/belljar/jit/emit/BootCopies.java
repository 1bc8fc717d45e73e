package dev.belljar.jit.emit;

import dev.belljar.jit.runtime.Inlined;
import dev.belljar.vm.code.FastPaths;
import dev.belljar.vm.heap.Memory;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;

/**
 * Copies of {@link FastPaths} and {@link Inlined} in the host's boot loader. The host obeys inlining hints only there, and
 * without them it stops inlining once a method and its callees come to 8,000 bytes. The copies have no state, so all VMs
 * share them.
 */
final class BootCopies {
    private static final Map<String, String> NAMES = define(List.of(FastPaths.class, Inlined.class));

    private BootCopies() {}

    /** The name by which generated code is to call a class. */
    static String nameFor(String internalName) {
        return NAMES.getOrDefault(internalName, internalName);
    }

    private static Map<String, String> define(List<Class<?>> originals) {
        // Another copy of Belljar in the same process has copies of its own.
        String prefix = "dev/belljar/boot" + Long.toHexString(System.nanoTime()) + "/";
        Map<String, String> names = new HashMap<>();
        for (Class<?> original : originals) {
            names.put(Type.getInternalName(original), prefix + original.getSimpleName());
        }
        for (Class<?> original : originals) {
            ClassWriter writer = new ClassWriter(0);
            try (InputStream bytes = original.getResourceAsStream(original.getSimpleName() + ".class")) {
                new ClassReader(bytes).accept(new ClassRemapper(writer, new SimpleRemapper(Opcodes.ASM9, names)), 0);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            byte[] copy = writer.toByteArray();
            Memory.UNSAFE.defineClass(null, copy, 0, copy.length, null, null);
        }
        return names;
    }
}
