package dev.belljar.vm.verifier;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** One line of methods.txt. */
record Probe(String name, boolean passesInference, boolean passesChecking, String method, String statements) {
    static List<Probe> all() throws IOException {
        try (InputStream in = Probe.class.getResourceAsStream("methods.txt")) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .map(line -> line.strip().split("\\s*!\\s*"))
                    .map(cells -> new Probe(cells[0], cells[1].equals("ok"), cells[2].equals("ok"), cells[3], cells[4]))
                    .toList();
        }
    }

    /** The class, without the stack map frames if the version has none. */
    byte[] assemble(int version) {
        return Assembler.assemble(
                version, method, version < 50 ? statements.replaceAll("frame [^,]*", "") : statements);
    }

    @Override
    public String toString() {
        return name;
    }
}
