package dev.belljar.vm.gate.policy;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.security.cert.Certificate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Parses one policy file. Where the JDK would skip an entry that it cannot use, this fails. */
final class PolicyParser {
    private final Path file;
    private final PolicyTokens tokens;
    private @Nullable StoreEntry store;
    private @Nullable String passwordUrl;

    private record StoreEntry(
            int line, String url, String type, @Nullable String provider) {}

    private record GrantEntry(int line, @Nullable CodeBase codeBase, List<String> aliases, List<Rule> rules) {}

    PolicyParser(Path file, String text, Function<String, @Nullable String> properties) throws IOException {
        this.file = file;
        this.tokens = new PolicyTokens(file, text, properties);
    }

    PolicyFile parse() throws IOException {
        List<GrantEntry> entries = new ArrayList<>();
        while (!tokens.atEnd()) {
            int line = tokens.line();
            if (tokens.skip("grant")) {
                entries.add(grant(line));
            } else if (tokens.skip("keystore")) {
                requireFirst(store, line, "keystore");
                String url = tokens.string("the keystore's URL");
                String type = tokens.skip(',') ? tokens.string("the keystore's type") : KeyStore.getDefaultType();
                store = new StoreEntry(line, url, type, tokens.skip(',') ? tokens.string("a provider") : null);
            } else if (tokens.skip("keystorePasswordURL")) {
                requireFirst(passwordUrl, line, "keystorePasswordURL");
                passwordUrl = tokens.string("the password's URL");
            } else if (!tokens.skip(';')) {
                throw tokens.unexpected("grant, keystore or keystorePasswordURL");
            } else {
                continue;
            }
            tokens.expect(';');
        }
        KeyStore keys = store == null ? null : load(store);
        List<PolicyFile.Grant> grants = new ArrayList<>();
        for (GrantEntry entry : entries) {
            grants.add(new PolicyFile.Grant(entry.codeBase(), signers(entry, keys), entry.rules()));
        }
        return new PolicyFile(grants);
    }

    private GrantEntry grant(int line) throws IOException {
        CodeBase codeBase = null;
        List<String> aliases = null;
        while (!tokens.skip('{')) {
            int clauseLine = tokens.line();
            if (tokens.skip("codeBase")) {
                requireFirst(codeBase, clauseLine, "codeBase");
                String url = tokens.string("a URL");
                codeBase = understand(clauseLine, () -> CodeBase.parse(url));
            } else if (tokens.skip("signedBy")) {
                requireFirst(aliases, clauseLine, "signedBy");
                aliases = Arrays.stream(tokens.string("the signers' aliases").split(",", -1))
                        .map(String::strip)
                        .toList();
            } else if (tokens.skip("principal")) {
                throw tokens.problem(clauseLine, "grants to a principal are not supported");
            } else {
                throw tokens.unexpected("codeBase, signedBy or '{'");
            }
            tokens.skip(',');
        }
        List<Rule> rules = new ArrayList<>();
        while (!tokens.skip('}')) {
            rules.addAll(permission());
        }
        return new GrantEntry(line, codeBase, aliases == null ? List.of() : aliases, rules);
    }

    private List<Rule> permission() throws IOException {
        int line = tokens.line();
        if (!tokens.skip("permission")) {
            throw tokens.unexpected("permission or '}'");
        }
        String type = tokens.word("the permission's class");
        String target = tokens.atString() ? tokens.string("a target") : null;
        String actions = tokens.skip(',') ? tokens.string("the actions") : "";
        tokens.expect(';');
        return understand(line, () -> ClassicPermissions.rulesFor(type, target, actions));
    }

    private <T> T understand(int line, Supplier<T> meaning) throws PolicyFileException {
        try {
            return meaning.get();
        } catch (IllegalArgumentException wrong) {
            throw tokens.problem(line, String.valueOf(wrong.getMessage()));
        }
    }

    private void requireFirst(@Nullable Object earlier, int line, String keyword) throws PolicyFileException {
        if (earlier != null) {
            throw tokens.problem(line, keyword + " may be given only once");
        }
    }

    private KeyStore load(StoreEntry entry) throws PolicyFileException {
        try (InputStream bytes = Files.newInputStream(beside(entry.url()))) {
            KeyStore keys = entry.provider() == null
                    ? KeyStore.getInstance(entry.type())
                    : KeyStore.getInstance(entry.type(), entry.provider());
            keys.load(
                    bytes,
                    passwordUrl == null
                            ? null
                            : Files.readString(beside(passwordUrl))
                                    .lines()
                                    .findFirst()
                                    .orElse("")
                                    .toCharArray());
            return keys;
        } catch (IOException | GeneralSecurityException | IllegalArgumentException failure) {
            throw tokens.problem(entry.line(), "cannot load the keystore: " + failure);
        }
    }

    /** A file named by a URL, which may be relative to the policy file. */
    private Path beside(String url) {
        URI uri = URI.create(url.replace(" ", "%20"));
        if (uri.getScheme() != null && !uri.getScheme().equalsIgnoreCase("file")) {
            throw new IllegalArgumentException(url + " is not a local file");
        }
        return file.resolveSibling(uri.isOpaque() ? uri.getSchemeSpecificPart() : uri.getPath());
    }

    private List<Certificate> signers(GrantEntry entry, @Nullable KeyStore keys) throws PolicyFileException {
        List<Certificate> signers = new ArrayList<>();
        for (String alias : entry.aliases()) {
            if (keys == null) {
                throw tokens.problem(entry.line(), "signedBy needs a keystore entry");
            }
            Certificate certificate;
            try {
                certificate = keys.getCertificate(alias);
            } catch (KeyStoreException unreadable) {
                throw tokens.problem(entry.line(), "cannot read the keystore: " + unreadable);
            }
            if (certificate == null) {
                String hint = passwordUrl == null ? "; a PKCS12 keystore needs keystorePasswordURL" : "";
                throw tokens.problem(entry.line(), "the keystore has no certificate for \"" + alias + "\"" + hint);
            }
            signers.add(certificate);
        }
        return signers;
    }
}
