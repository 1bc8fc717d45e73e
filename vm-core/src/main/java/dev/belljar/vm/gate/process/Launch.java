package dev.belljar.vm.gate.process;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A request to start a program.
 *
 * @param environment null for the guest's own
 * @param streams the descriptors to become its input, output and error; {@link #PIPE} asks for a new one
 */
public record Launch(
        List<String> command,
        @Nullable Map<String, String> environment,
        Path directory,
        int[] streams,
        boolean errorsToOutput) {
    public static final int PIPE = -1;
}
