package dev.belljar.vm.image;

import dev.belljar.gc.Heap;
import dev.belljar.vm.guards.Confinement;
import dev.belljar.vm.metadata.SavedMetadata;
import dev.belljar.vm.runtime.LogTopic;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.runtime.VmProperties;
import java.io.File;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the library has been told by the time it has booted, and may have kept. An image serves only a VM of which it would
 * have been told the same, or of which {@link FreshStart} can tell it anew.
 */
final class BootFacts {
    /** The library reads these afresh, or keeps them only where {@link FreshStart} changes them. */
    static final List<String> PER_RUN = List.of("java.class.path", "sun.java.command");

    static final String WORKING_DIRECTORY = "user.dir";
    /** A sandbox hides the user, so these are set anew, each with its copy in {@code StaticProperty}. */
    static final Map<String, String> USER = Map.of("user.name", "USER_NAME", "user.home", "USER_HOME");

    private static final String MODULE_OPTIONS = "jdk.module.";
    /** Below this, the image's objects might not even fit. */
    private static final long MIN_HEAP_BYTES = 16 << 20;

    private BootFacts() {}

    /** Whether the VM is to do nothing that an image would skip. */
    static boolean maySkipBoot(Vm vm) {
        for (String flag : vm.options().assertionOptions()) {
            if (flag.equals("-esa") || flag.contains(":java") || flag.contains(":jdk") || flag.contains(":sun")) {
                return false;
            }
        }
        // Saved code neither counts fuel nor has the guards of a policy file.
        return vm.options().maxHeapBytes() >= MIN_HEAP_BYTES
                && vm.fuel() == null
                && vm.options().confinement() != Confinement.DOMAINS
                && !vm.options().previewEnabled()
                && !vm.logs(LogTopic.CLASS_LOAD)
                && !vm.observer().countsBytecodes();
    }

    static void write(Vm vm, ImageOutput out) {
        Map<String, String> properties = VmProperties.of(vm.options());
        properties.keySet().removeAll(PER_RUN);
        out.putString(surroundings(vm)).putInt(properties.size());
        properties.forEach((key, value) -> out.putString(key).putString(value));
    }

    /** The properties that the image lacks or has old values of, or null if it was made in other surroundings. */
    static @Nullable Map<String, String> newProperties(Vm vm, ImageInput in) {
        if (!in.getString().equals(surroundings(vm))) {
            return null;
        }
        Map<String, String> properties = VmProperties.of(vm.options());
        for (int left = in.getInt(); left > 0; left--) {
            if (!Objects.equals(properties.remove(in.getString()), in.getString())) {
                return null;
            }
        }
        return properties;
    }

    /** The library names each property that it reads in a string constant, except for the numbered module options. */
    static boolean wereNeverRead(Set<String> keys, SavedMetadata saved) {
        for (String key : keys) {
            if (!PER_RUN.contains(key) && (key.startsWith(MODULE_OPTIONS) || saved.internedString(key) != 0)) {
                return false;
            }
        }
        return true;
    }

    private static String surroundings(Vm vm) {
        Map<String, String> platform = vm.gate().machine().platformProperties();
        platform.remove(WORKING_DIRECTORY);
        platform.keySet().removeAll(USER.keySet());
        return buildOf(Vm.class) + " " + buildOf(Heap.class) + " "
                + Runtime.getRuntime().availableProcessors() + " " + platform;
    }

    private static String buildOf(Class<?> type) {
        File jar = locationOf(type);
        return jar.length() + "@" + jar.lastModified();
    }

    static File locationOf(Class<?> type) {
        return new File(URI.create(
                        type.getProtectionDomain().getCodeSource().getLocation().toString())
                .getSchemeSpecificPart());
    }
}
