package dev.belljar.cli.profile;

import dev.belljar.api.Profile;
import dev.belljar.cli.support.OutputFile;
import dev.belljar.cli.support.UserError;
import java.util.Locale;
import java.util.function.Function;

/** A file for a profile, in the format that its extension names. It is checked when it is made. */
public final class ProfileFile {
    private final Function<Profile, OutputFile.Content> format;
    private final OutputFile file;

    public ProfileFile(String name) {
        format = switch (name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)) {
            case "html" -> profile -> stream -> FlameGraphs.writeHtml(profile, stream);
            case "collapsed" -> profile -> stream -> FlameGraphs.writeCollapsed(profile, stream);
            case "json" -> profile -> stream -> Timeline.write(profile, stream);
            default ->
                throw new UserError("cannot tell the format of " + name + ": end it in .html, .collapsed or .json");
        };
        file = new OutputFile(name);
    }

    public void write(Profile profile) {
        file.write(format.apply(profile));
    }
}
