package dev.belljar.vm.loading;

import dev.belljar.vm.runtime.VmFault;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;

/**
 * What {@code --patch-module} puts before the JDK's own classes, for the boot loader. The library does the rest: other
 * loaders, resources, and packages that a patch adds.
 */
final class ModulePatches {
    private static final String PROPERTY = "jdk.module.patch.";

    private final Map<String, String[]> pathsByModule = new HashMap<>();
    private final Map<File, Map<String, byte[]>> classesByJar = new HashMap<>();

    ModulePatches(Map<String, String> properties) {
        for (Map.Entry<String, String> property : properties.entrySet()) {
            String[] parts = property.getValue().split("=", 2);
            if (property.getKey().startsWith(PROPERTY) && parts.length == 2) {
                pathsByModule.put(parts[0], parts[1].split(File.pathSeparator));
            }
        }
    }

    byte @Nullable [] read(String moduleName, String className) {
        String[] paths = pathsByModule.get(moduleName);
        for (int i = 0; paths != null && i < paths.length; i++) {
            try {
                byte[] bytes = paths[i].isEmpty() ? null : read(new File(paths[i]), className.concat(".class"));
                if (bytes != null) {
                    return bytes;
                }
            } catch (IOException e) {
                throw new VmFault("Cannot read " + paths[i] + ", a patch of " + moduleName + ": " + e.getMessage());
            }
        }
        return null;
    }

    private byte @Nullable [] read(File patch, String entryName) throws IOException {
        if (patch.isFile()) {
            return classesIn(patch).get(entryName);
        }
        File file = new File(patch, entryName);
        return file.isFile() ? Files.readAllBytes(file.toPath()) : null;
    }

    /** A jar's classes are read all at once, so that it is opened once and the VM has nothing to close. */
    private synchronized Map<String, byte[]> classesIn(File patch) throws IOException {
        Map<String, byte[]> classes = classesByJar.get(patch);
        if (classes == null) {
            classes = new HashMap<>();
            try (JarFile jar = new JarFile(patch, false)) {
                for (JarEntry entry : Collections.list(jar.entries())) {
                    if (entry.getName().endsWith(".class")) {
                        try (InputStream content = jar.getInputStream(entry)) {
                            classes.put(entry.getName(), content.readAllBytes());
                        }
                    }
                }
            }
            classesByJar.put(patch, classes);
        }
        return classes;
    }
}
