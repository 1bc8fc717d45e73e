package dev.belljar.vm.gate.policy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The policy of a sandbox: nothing but the JDK's own files and what has been granted. It does not change. */
public final class Grants implements AccessPolicy {
    private final List<Rule> rules;

    private Grants(List<Rule> rules) {
        this.rules = List.copyOf(rules);
    }

    public static Builder builder() {
        return new Builder();
    }

    @Override
    public boolean allows(Access access) {
        return Rule.anyCovers(rules, access);
    }

    /** Collects grants. A malformed one is an {@link IllegalArgumentException} that says what is wrong. */
    public static final class Builder {
        private static final String UNIX_PREFIX = "unix:";

        private final List<Rule> rules = new ArrayList<>();

        private Builder() {}

        /** A file, or a directory with all that is under it. It need not exist yet. */
        public Builder allowRead(Path path) {
            return allow(path, Set.of(FileRule.Action.READ));
        }

        /** Creating, changing and deleting. It does not include reading. */
        public Builder allowWrite(Path path) {
            return allow(path, Set.of(FileRule.Action.WRITE, FileRule.Action.DELETE));
        }

        /** Connecting to and listening on {@code HOST[:PORT]}, {@code HOST:LOW-HIGH} or {@code unix:PATH}. */
        public Builder allowNet(String endpoint) {
            if (endpoint.startsWith(UNIX_PREFIX)) {
                return allow(Path.of(endpoint.substring(UNIX_PREFIX.length())), Set.of(FileRule.Action.SOCKET));
            }
            rules.add(new NetworkRule(HostPattern.parse(endpoint), EnumSet.allOf(NetworkRule.Action.class)));
            // Whoever can reach a port that the guest may listen on is welcome.
            return allow(Access.Accept.class);
        }

        /** A child process is not confined, so this gives away everything else too. */
        public Builder allowRun() {
            return allow(Access.Run.class).allow(Access.ControlProcesses.class);
        }

        public Builder allowEnvironment() {
            rules.add(new VariablesRule());
            return this;
        }

        /** Raw memory access is not confined, so this gives away everything else too. */
        public Builder allowNative() {
            return allow(Access.NativeCode.class);
        }

        private Builder allow(Path path, Set<FileRule.Action> actions) {
            if (path.toString().isEmpty()) {
                throw new IllegalArgumentException("A grant needs a path; write . for the working directory");
            }
            rules.add(FileRule.of(path, FileRule.Reach.TREE, actions));
            return this;
        }

        private Builder allow(Class<? extends Access> kind) {
            rules.add(new KindRule(kind));
            return this;
        }

        public Grants build() {
            List<Rule> all = new ArrayList<>(rules);
            all.add(new JdkRule());
            return new Grants(all);
        }
    }

    /** All the variables, and so each by its name. */
    private static final class VariablesRule implements Rule {
        @Override
        public boolean covers(Access access) {
            return access instanceof Access.ReadEnvironment
                    || (access instanceof Access.UseRuntime(String name) && name.startsWith(Access.UseRuntime.GETENV));
        }
    }
}
