package dev.belljar.vm.gate.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** These only ask the policy. Nothing is looked up or connected to. */
class GrantsTest {
    @ParameterizedTest
    @CsvSource({
        "*, 192.0.2.1, , 80, true",
        "*:443, 192.0.2.1, , 80, false",
        "192.0.2.1, 192.0.2.1, , 80, true",
        "192.0.2.1:80, 192.0.2.2, , 80, false",
        "192.0.2.1:70-80, 192.0.2.1, , 80, true",
        "192.0.2.1:81-, 192.0.2.1, , 80, false",
        "[2001:db8::1]:80, 2001:db8:0::1, , 80, true",
        "a.test:80, 192.0.2.1, A.Test, 80, true",
        "a.test:80, 192.0.2.1, , 80, false",
        "*.a.test, 192.0.2.1, b.a.test, 80, true",
        "*.a.test, 192.0.2.1, ba.test, 80, false",
        "localhost, ::1, , 80, true",
        "localhost, 0.0.0.0, , 80, false"
    })
    void aNetworkGrantCoversItsHostAndPorts(String grant, String address, String name, int port, boolean allowed) {
        Access request =
                new Access.Connect(InetAddress.ofLiteral(address), port, name == null ? List.of() : List.of(name));
        assertThat(Grants.builder().allowNet(grant).build().allows(request)).isEqualTo(allowed);
    }

    @Test
    void onlyGrantedNamesAreLookedUp() {
        Grants grants = Grants.builder().allowNet("a.test:80").build();
        assertThat(grants.allows(new Access.Resolve("a.test"))).isTrue();
        assertThat(grants.allows(new Access.Resolve("data.a.test"))).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                ":80",
                "a.test:",
                "a.test:http",
                "a.test:70000",
                "a.test:9-1",
                "::1",
                "http://a.test",
                "a*.test",
                "300.1.1.1",
                "unix:"
            })
    void aMalformedEndpointIsRefused(String grant) {
        assertThatIllegalArgumentException().isThrownBy(() -> Grants.builder().allowNet(grant));
    }

    @Test
    void writingDoesNotIncludeReading(@TempDir Path directory) throws IOException {
        Grants grants = Grants.builder().allowWrite(directory.resolve("later")).build();
        Path file = directory.toRealPath().resolve("later/file");
        assertThat(grants.allows(new Access.WriteFile(file))).isTrue();
        assertThat(grants.allows(new Access.DeleteFile(file))).isTrue();
        assertThat(grants.allows(new Access.ReadFile(file))).isFalse();
    }

    @Test
    void theAuditLogHasOneLineForEachDecision() {
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        AccessPolicy policy = new AuditLog(Grants.builder().allowEnvironment().build(), log);
        policy.check(new Access.ReadEnvironment());
        assertThatThrownBy(() -> policy.check(new Access.Run("a\n\tallowed"))).hasMessageEndingWith("--allow-run");
        assertThat(log.toString(StandardCharsets.UTF_8).lines().map(line -> line.split("\t", 2)[1]))
                .containsExactly("allowed\tread the environment", "denied\trun a\\u000a\\u0009allowed");
    }

    @Test
    void whatCannotBeAuditedIsDenied() throws IOException {
        OutputStream closed = OutputStream.nullOutputStream();
        closed.close();
        assertThatThrownBy(() -> new AuditLog(AccessPolicy.allowAll(), closed).check(new Access.ReadEnvironment()))
                .isInstanceOf(DeniedException.class)
                .hasMessageContaining("audit log");
    }
}
