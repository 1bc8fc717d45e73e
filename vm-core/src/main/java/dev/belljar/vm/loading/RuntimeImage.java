package dev.belljar.vm.loading;

import dev.belljar.vm.runtime.VmFault;
import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads class files from the modules of the JDK that the host runs on. */
final class RuntimeImage {

    private final Map<String, ModuleReader> readers = new HashMap<>();

    byte @Nullable [] read(String moduleName, String className) {
        try {
            ModuleReader reader = readerOf(moduleName);
            ByteBuffer content = reader == null
                    ? null
                    : reader.read(className.concat(".class")).orElse(null);
            if (reader == null || content == null) {
                return null;
            }
            byte[] bytes = new byte[content.remaining()];
            content.get(bytes);
            reader.release(content);
            return bytes;
        } catch (IOException e) {
            throw new VmFault("Cannot read " + className + " from the JDK's module " + moduleName, e);
        }
    }

    private synchronized @Nullable ModuleReader readerOf(String moduleName) throws IOException {
        ModuleReader reader = readers.get(moduleName);
        if (reader == null) {
            ModuleReference module = ModuleFinder.ofSystem().find(moduleName).orElse(null);
            if (module != null) {
                reader = module.open();
                readers.put(moduleName, reader);
            }
        }
        return reader;
    }
}
