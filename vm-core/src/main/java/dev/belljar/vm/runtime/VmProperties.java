package dev.belljar.vm.runtime;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The system properties that come from the VM and its command line, rather than from the platform. */
public final class VmProperties {
    /** These describe the JDK, which host and guest share. */
    private static final List<String> FROM_HOST = List.of(
            "java.home",
            "sun.boot.library.path",
            "java.library.path",
            "java.vm.specification.name",
            "java.vm.specification.vendor",
            "java.vm.specification.version",
            "java.vm.version",
            "jdk.debug");

    private VmProperties() {}

    public static Map<String, String> of(VmOptions options) {
        Map<String, String> properties = new LinkedHashMap<>();
        for (String key : FROM_HOST) {
            properties.put(key, System.getProperty(key, ""));
        }
        properties.put("java.class.path", "");
        properties.put("java.vm.name", "Belljar");
        properties.put("java.vm.vendor", "Belljar");
        properties.put("sun.management.compiler", "Belljar JIT");
        properties.put(
                "java.vm.info", options.mode().name().toLowerCase(Locale.ROOT).concat(" mode"));
        properties.putAll(options.properties());
        return properties;
    }
}
