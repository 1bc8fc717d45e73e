package dev.belljar.api;

import dev.belljar.vm.gate.HostGate;
import dev.belljar.vm.gate.descriptor.Errno;
import dev.belljar.vm.gate.policy.AccessPolicy;
import dev.belljar.vm.gate.policy.AuditLog;
import dev.belljar.vm.gate.policy.DomainPolicy;
import dev.belljar.vm.gate.policy.Grants;
import dev.belljar.vm.gate.policy.JdkFiles;
import dev.belljar.vm.gate.policy.PolicyFile;
import dev.belljar.vm.gate.policy.PolicyFileException;
import dev.belljar.vm.guards.Confinement;
import dev.belljar.vm.guards.Domains;
import dev.belljar.vm.limits.Limits;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.module.ModuleFinder;
import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The part of a builder that says what a guest can reach of the host. It makes each VM's gate. */
final class Surroundings {
    /** Descriptors, and likewise mapped files and zip streams, that a sandboxed guest may hold. */
    private static final int SANDBOX_HANDLES = 1024;

    private static final List<String> CODE_PATHS =
            List.of("java.class.path", "jdk.module.path", "jdk.module.upgrade.path");
    private static final List<String> OPENING_OPTIONS =
            List.of("jdk.module.addopens.", "jdk.module.addexports.", "jdk.module.patch.");

    final List<Path> readable = new ArrayList<>();
    final List<Path> writable = new ArrayList<>();
    final List<String> endpoints = new ArrayList<>();
    InputStream input = InputStream.nullInputStream();
    OutputStream output = OutputStream.nullOutputStream();
    OutputStream errorOutput = OutputStream.nullOutputStream();

    @Nullable
    Map<String, String> environment;

    @Nullable
    FileSystem fileSystem;

    @Nullable
    Path policyFile;

    @Nullable
    OutputStream audit;

    long maxOutputBytes = Limits.NONE;
    boolean inheritsStreams;
    boolean allowsAll;
    boolean allowsRun;
    boolean allowsEnvironment;
    boolean allowsNative;

    Confinement confinement() {
        if (allowsAll) {
            return audit == null ? Confinement.NONE : Confinement.OBSERVED;
        }
        return policyFile != null ? Confinement.DOMAINS : allowsNative ? Confinement.OBSERVED : Confinement.GRANTS;
    }

    HostGate gateFor(@Nullable Program program, Map<String, String> properties) {
        List<Path> code = allowsAll && fileSystem == null ? List.of() : codeOf(program, properties);
        AccessPolicy policy = allowsAll ? AccessPolicy.allowAll() : sandboxPolicy(code, properties);
        HostGate.Builder gate = HostGate.builder(audit == null ? policy : new AuditLog(policy, audit))
                .maxOutputBytes(maxOutputBytes);
        if (inheritsStreams) {
            gate.inheritStreams();
        } else {
            gate.input(input).output(output).errorOutput(errorOutput);
        }
        if (environment != null) {
            gate.environment(environment);
        } else if (policyFile != null) {
            // The library reads the variables once for all code, so the guards decide who sees them.
            gate.environment(System.getenv());
        } else if (allowsEnvironment) {
            gate.inheritEnvironment();
        }
        if (fileSystem != null) {
            gate.fileSystem(fileSystem);
            for (Path path : code) {
                gate.lendHostPath(path);
            }
        }
        return (allowsAll ? gate : gate.maxHandles(SANDBOX_HANDLES)).build();
    }

    /**
     * To the library an empty entry is the working directory, which a sandbox does not grant, and it cannot boot with an
     * entry that it may not inspect. So a class path with no other entry names a place that is readable and holds nothing.
     */
    static String withoutEmptyEntries(String classPath) {
        List<String> entries = new ArrayList<>(List.of(classPath.split(File.pathSeparator)));
        entries.removeAll(List.of(""));
        return entries.isEmpty()
                ? JdkFiles.home().resolve("no-class-path").toString()
                : String.join(File.pathSeparator, entries);
    }

    private static List<Path> codeOf(@Nullable Program program, Map<String, String> properties) {
        List<Path> paths = new ArrayList<>();
        for (String key : CODE_PATHS) {
            for (String entry : properties.getOrDefault(key, "").split(File.pathSeparator)) {
                // To a class loader an empty entry is the working directory, but it is too easily written by accident.
                if (!entry.isEmpty()) {
                    paths.add(Path.of(entry));
                }
            }
        }
        if (program != null && program.kind() == Program.Kind.SOURCE) {
            paths.add(Path.of(program.name()));
        }
        return paths;
    }

    private AccessPolicy sandboxPolicy(List<Path> code, Map<String, String> properties) {
        Grants grants = grants(code);
        if (!allowsNative) {
            refuseOpeningTheJdk(properties);
        }
        if (policyFile == null) {
            return grants;
        }
        try {
            PolicyFile file = PolicyFile.read(policyFile, key -> properties.getOrDefault(key, System.getProperty(key)));
            return new DomainPolicy(grants, file, new Domains.CurrentThread());
        } catch (PolicyFileException malformed) {
            throw new IllegalArgumentException(malformed.getMessage(), malformed);
        } catch (IOException failure) {
            throw new IllegalArgumentException(
                    "cannot read the policy " + policyFile + ": " + Errno.describe(failure), failure);
        }
    }

    private Grants grants(List<Path> code) {
        Grants.Builder grants = Grants.builder();
        for (Path path : code) {
            grants.allowRead(path);
        }
        for (Path path : readable) {
            grants.allowRead(path);
        }
        for (Path path : writable) {
            grants.allowWrite(path);
        }
        for (String endpoint : endpoints) {
            grants.allowNet(endpoint);
        }
        if (allowsRun) {
            grants.allowRun();
        }
        if (allowsEnvironment) {
            grants.allowEnvironment();
        }
        return (allowsNative ? grants.allowNative() : grants).build();
    }

    private static void refuseOpeningTheJdk(Map<String, String> properties) {
        for (Map.Entry<String, String> property : properties.entrySet()) {
            for (String option : OPENING_OPTIONS) {
                if (property.getKey().startsWith(option)
                        && ModuleFinder.ofSystem()
                                .find(property.getValue().split("[/=]", 2)[0].strip())
                                .isPresent()) {
                    throw new IllegalArgumentException("opening a module of the JDK (" + property.getValue()
                            + ") would let the guest out of its sandbox; it needs --allow-native");
                }
            }
        }
    }
}
