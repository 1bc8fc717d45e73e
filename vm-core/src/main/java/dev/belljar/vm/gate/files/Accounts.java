package dev.belljar.vm.gate.files;

import dev.belljar.vm.gate.NativeText;
import dev.belljar.vm.gate.policy.DeniedException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** The names of users or of groups. A guest that may not read the table sees only numbers. */
public enum Accounts {
    USERS("/etc/passwd"),
    GROUPS("/etc/group");

    private static final int NAME = 0;
    private static final int ID = 2;

    private final String table;

    Accounts(String table) {
        this.table = table;
    }

    public Optional<String> nameOf(HostFiles files, int id) {
        return find(files, ID, Integer.toUnsignedString(id)).map(fields -> fields[NAME]);
    }

    public Optional<Integer> idOf(HostFiles files, String name) {
        return find(files, NAME, name).map(fields -> Integer.parseUnsignedInt(fields[ID]));
    }

    private Optional<String[]> find(HostFiles files, int column, String value) {
        try {
            return NativeText.decode(files.readAll(Path.of(table)))
                    .lines()
                    .map(line -> line.split(":"))
                    .filter(fields -> fields.length > ID && fields[column].equals(value))
                    .findFirst();
        } catch (IOException | DeniedException _) {
            return Optional.empty();
        }
    }
}
