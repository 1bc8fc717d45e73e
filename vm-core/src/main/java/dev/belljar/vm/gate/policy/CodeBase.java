package dev.belljar.vm.gate.policy;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** A URL that names code: one jar or directory, a directory's files if it ends in a star, its tree if in a dash. */
record CodeBase(String site, String path, FileRule.Reach reach) {
    private static final String LOCAL = "file:";

    static CodeBase parse(String url) {
        FileRule.Reach reach = url.endsWith("/-")
                ? FileRule.Reach.TREE
                : url.endsWith("/*") ? FileRule.Reach.CHILDREN : FileRule.Reach.ITSELF;
        return at(reach == FileRule.Reach.ITSELF ? url : url.substring(0, url.length() - 1), reach);
    }

    /** One spelling for each place: escapes decoded, dots and local links resolved, no slash at the end. */
    static CodeBase at(String url, FileRule.Reach reach) {
        try {
            URI uri = new URI(url.replace(" ", "%20"));
            if (uri.getScheme() == null) {
                throw new IllegalArgumentException("\"" + url + "\" is not a URL; a local one starts with file:");
            }
            String path = uri.isOpaque() ? uri.getSchemeSpecificPart() : uri.getPath();
            String site = (uri.getScheme() + ":" + Objects.requireNonNullElse(uri.getAuthority(), ""))
                    .toLowerCase(Locale.ROOT);
            Path resolved = site.equals(LOCAL)
                    ? RealPaths.resolve(Path.of(path), true)
                    : Path.of("/", path).normalize();
            return new CodeBase(site, resolved.toString(), reach);
        } catch (URISyntaxException | IOException failure) {
            throw new IllegalArgumentException("\"" + url + "\" is not a usable URL: " + failure.getMessage(), failure);
        }
    }

    boolean includes(CodeBase location) {
        Path base = Path.of(path);
        Path other = Path.of(location.path);
        return site.equals(location.site)
                && (base.equals(other) || new FileRule(base, base, reach, Set.of()).reaches(other));
    }

    /** As under the classic loaders, local code may read the jar or the directory that it came from. */
    Stream<Rule> ownFiles() {
        return site.equals(LOCAL)
                ? Stream.of(
                        new FileRule(Path.of(path), Path.of(path), FileRule.Reach.TREE, Set.of(FileRule.Action.READ)))
                : Stream.of();
    }
}
