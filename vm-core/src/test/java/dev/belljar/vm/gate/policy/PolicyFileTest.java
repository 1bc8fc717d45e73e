package dev.belljar.vm.gate.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** These only ask the policy. Nothing is looked up or connected to. */
class PolicyFileTest {
    private Path directory;

    @BeforeEach
    void findDirectory(@TempDir Path temporary) throws IOException {
        directory = temporary.toRealPath();
    }

    private PolicyFile parse(String text) throws IOException {
        return PolicyFile.read(
                Files.writeString(directory.resolve("test.policy"), text), Map.of("dir", directory.toString())::get);
    }

    private static AccessPolicy calledBy(PolicyFile file, CodeOrigin... stack) {
        return new DomainPolicy(Grants.builder().build(), file, () -> List.of(stack));
    }

    private CodeOrigin local(String name) {
        return new CodeOrigin(directory.resolve(name).toUri().toString(), List.of());
    }

    private Access reading(String name) {
        return new Access.ReadFile(directory.resolve(name));
    }

    @Test
    void everyDomainOnTheStackNeedsThePermission() throws IOException {
        PolicyFile file = parse("""
                grant codeBase "file:${dir}/app.jar" { permission java.security.AllPermission; };
                grant codeBase "file:${dir}/plugins/*" { permission java.io.FilePermission "${dir}${/}shared/-", "read"; };
                """);
        assertThat(calledBy(file, local("app.jar")).allows(reading("private"))).isTrue();
        AccessPolicy both = calledBy(file, local("app.jar"), local("plugins/a b.jar"));
        assertThat(both.allows(reading("shared/deep/file"))).isTrue();
        assertThatThrownBy(() -> both.check(reading("private")))
                .hasMessageContaining("plugins/a%20b.jar")
                .hasMessageEndingWith("permission java.io.FilePermission \"" + directory + "/private\", \"read\"");
        assertThat(calledBy(file).allows(reading("shared/file"))).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "http://a.test/lib/-, http://A.test/lib/x/y.jar, true", "http://a.test/lib/*, http://a.test/lib/x/y.jar, false",
                "http://a.test/lib/*, http://a.test/lib/y.jar, true",
        "http://a.test/lib, http://a.test/lib/, true", "http://a.test/lib/, http://a.test/lib/y.jar, false",
                "http://a.test/lib/-, http://a.test/lib/%2e%2e/y.jar, false",
        "http://a.test/lib/-, http://a.test/library/y.jar, false", "http://a.test/-, http://a.test:81/y.jar, false",
                "http://a.test/-, not a url, false"
    })
    void aCodeBaseNamesItsLocations(String codeBase, String location, boolean included) throws IOException {
        PolicyFile file = parse("grant codeBase \"" + codeBase + "\" { permission java.security.AllPermission; };");
        assertThat(calledBy(file, new CodeOrigin(location, List.of())).allows(reading("file")))
                .isEqualTo(included);
    }

    @Test
    void eachPermissionAllowsOnlyItsOwnActions() throws IOException {
        AccessPolicy policy = calledBy(parse("\uFEFF" + """
                /* For everyone. */ GRANT {

                    permission java.io.FilePermission "${dir}/*" , " Read , write" ;  // Not delete.
                    permission java.net.SocketPermission "192.0.2.1:80", "connect";
                    permission java.net.SocketPermission "localhost:1024-", "listen";
                    permission java.util.PropertyPermission "app.*", "read";
                    permission java.lang.RuntimePermission "exitVM";
                    permission java.lang.RuntimePermission "getenv.LANG";
                };
                """.replace("\n", "\r\n")), CodeOrigin.UNKNOWN);
        InetAddress remote = InetAddress.ofLiteral("192.0.2.1");
        InetAddress any = InetAddress.ofLiteral("0.0.0.0");
        assertThat(List.of(
                        reading("a"),
                        new Access.WriteFile(directory.resolve("a")),
                        new Access.Connect(remote, 80, List.of()),
                        new Access.Listen(any, 8080, List.of()),
                        new Access.UseProperty("app.name", false),
                        new Access.UseRuntime("exitVM.3"),
                        new Access.UseRuntime("getenv.LANG")))
                .allMatch(policy::allows);
        assertThat(List.of(
                        reading("a/b"),
                        new Access.DeleteFile(directory.resolve("a")),
                        new Access.Run(directory + "/a"),
                        new Access.Accept(remote, 80, List.of()),
                        new Access.Listen(any, 80, List.of()),
                        new Access.UseProperty("app.name", true),
                        new Access.UseProperty("apple", false),
                        new Access.UseRuntime("getenv.HOME"),
                        new Access.UseRuntime("createClassLoader")))
                .noneMatch(policy::allows);
    }

    @Test
    void signedByNeedsEverySigner() throws Exception {
        KeyStore roots = KeyStore.getInstance(
                JdkFiles.home().resolve("lib/security/cacerts").toFile(), (char[]) null);
        Enumeration<String> aliases = roots.aliases();
        List<Certificate> signers =
                List.of(roots.getCertificate(aliases.nextElement()), roots.getCertificate(aliases.nextElement()));
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        store.setCertificateEntry("first", signers.get(0));
        store.setCertificateEntry("second", signers.get(1));
        try (OutputStream out = Files.newOutputStream(directory.resolve("keys.p12"))) {
            store.store(out, "changeit".toCharArray());
        }
        Files.writeString(directory.resolve("password"), "changeit\r\n");
        String stored = "keystore \"keys.p12\", \"PKCS12\"; keystorePasswordURL \"password\";\n";
        PolicyFile file =
                parse(stored + "grant signedBy \"first, second\" { permission java.security.AllPermission; };");
        assertThat(calledBy(file, new CodeOrigin(null, signers)).allows(reading("file")))
                .isTrue();
        assertThat(calledBy(file, new CodeOrigin(null, signers.subList(0, 1))).allows(reading("file")))
                .isFalse();
        assertThatThrownBy(() -> parse(stored + "grant signedBy \"third\" {};"))
                .hasMessageContaining(":2: the keystore has no certificate for \"third\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            allow {};                                                            | expected grant
            grant {                                                              | found the end of the file
            grant { permission java.security.AllPermission };                    | expected ';', found '}'
            grant { permission my.Permission "x"; };                             | my.Permission is not supported
            grant { permission java.io.FilePermission "/x", "reed"; };           | "reed" is not one of the actions
            grant { permission java.io.FilePermission "/x"; };                   | is not one of the actions
            grant { permission java.io.FilePermission "${none}/-", "read"; };    | ${none} has no value
            grant { permission java.net.SocketPermission "a:b", "connect"; };    | "a:b" is not HOST
            grant { permission java.lang.RuntimePermission "flyAway"; };         | "flyAway" is not supported
            grant codeBase "/plain/path" {};                                     | is not a URL
            grant codeBase "file:/a", codeBase "file:/b" {};                     | only once
            grant principal a.B "name" {};                                       | principal
            grant signedBy "someone" {};                                         | needs a keystore
            keystore "missing.p12";                                              | cannot load the keystore
            """)
    void whatIsNotUnderstoodIsAnErrorWithItsLine(String entry, String problem) {
        assertThatThrownBy(() -> parse("/* one\r\n two */\r\n" + entry))
                .isInstanceOf(PolicyFileException.class)
                .hasMessageContaining("test.policy:3: ")
                .hasMessageContaining(problem);
    }
}
