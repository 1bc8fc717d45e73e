package dev.belljar.vm.gate.policy;

import java.io.IOException;
import java.nio.file.Path;

/** A policy file holds something that is not understood. The message starts with the file and the line. */
public final class PolicyFileException extends IOException {
    private static final long serialVersionUID = 1;

    PolicyFileException(Path file, int line, String problem) {
        super(file + ":" + line + ": " + problem);
    }
}
