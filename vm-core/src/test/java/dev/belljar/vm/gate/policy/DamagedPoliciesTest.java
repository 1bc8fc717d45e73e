package dev.belljar.vm.gate.policy;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A damaged policy is refused with one of its lines, or gives a policy that answers. Nothing is opened or looked up. */
class DamagedPoliciesTest {
    private static final long FIRST_SEED = Long.getLong("belljar.fuzz.seed", 0);
    private static final int COUNT = Integer.getInteger("belljar.fuzz.count", 5000);
    private static final String VALID = """
            // Every kind of grant.
            grant codeBase "file:${dir}/lib/-" {
                permission java.io.FilePermission "${dir}${/}data/*", "read, write";
                permission java.net.SocketPermission "*.a.test:80-90", "connect,resolve";
                permission java.net.SocketPermission "[::1]:1024-", "listen";
            };
            /* For all code. */ grant { permission java.util.PropertyPermission "app.*", "read"; };
            grant codeBase "http://a.test:81/x/*" { permission java.lang.RuntimePermission "getenv.HOME"; };
            grant codeBase "jar:file:${dir}/b.jar!/" { permission java.security.AllPermission; };
            """;
    private static final List<String> PIECES = List.of(
            "\"",
            "\\",
            "\\0",
            "{",
            "}",
            ";",
            ",",
            "${",
            "${}",
            "${{self}}",
            "/*",
            "*/",
            "//",
            "\n",
            "\r",
            "*",
            "-",
            ":",
            "[",
            "]",
            "%",
            "%00",
            "%zz",
            "..",
            "/",
            "!/",
            "@",
            "#",
            "?",
            " ",
            "\uD800",
            "é",
            "99999999999",
            "signedBy \"a\"",
            "principal",
            "<<ALL FILES>>");

    @Test
    void isRefusedWithItsLineOrUnderstood(@TempDir Path directory) throws IOException {
        CodeOrigin origin =
                new CodeOrigin(directory.resolve("lib/a.jar").toUri().toString(), List.of());
        int refused = 0;
        for (long seed = FIRST_SEED; seed < FIRST_SEED + COUNT; seed++) {
            String text = damage(new SplittableRandom(seed));
            try {
                PolicyFile file = new PolicyParser(
                                directory.resolve("test.policy"), text, Map.of("dir", directory.toString())::get)
                        .parse();
                AccessPolicy policy = new DomainPolicy(Grants.builder().build(), file, () -> List.of(origin));
                assertThat(policy.allows(new Access.ControlProcesses()) && !text.contains("AllPermission"))
                        .as("seed %d grants what it does not name: %s", seed, text)
                        .isFalse();
            } catch (PolicyFileException refusal) {
                assertThat(refusal).as("seed %d", seed).hasMessageMatching("(?s).*test\\.policy\\D+[1-9]\\d?: .+");
                refused++;
            } catch (RuntimeException crash) {
                throw new AssertionError("seed " + seed + ": " + text, crash);
            }
        }
        System.out.println(COUNT + " damaged policies, " + refused + " refused");
        assertThat(refused).isStrictlyBetween(COUNT / 10, COUNT * 19 / 20);
    }

    private static String damage(SplittableRandom random) {
        StringBuilder text = new StringBuilder(VALID);
        for (int edits = random.nextInt(1, 4); edits > 0; edits--) {
            int at = random.nextInt(text.length());
            int from = random.nextInt(VALID.length() - 30);
            String piece = switch (random.nextInt(4)) {
                case 0 -> "";
                case 1 -> VALID.substring(from, from + random.nextInt(30));
                default -> PIECES.get(random.nextInt(PIECES.size()));
            };
            text.replace(at, at + (random.nextBoolean() ? 0 : random.nextInt(12)), piece);
        }
        return text.toString();
    }
}
