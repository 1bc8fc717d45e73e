package dev.belljar.cli.launch;

import dev.belljar.cli.support.UserError;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hands out the words of a command line, replacing each {@code @file} with its content as it is reached. */
final class Words {
    private final Deque<String> given;
    /** The unread words of the latest file. A file cannot name another. */
    private final Deque<String> expanded = new ArrayDeque<>();

    private boolean expanding = true;

    Words(List<String> arguments) {
        given = new ArrayDeque<>();
        // The copying constructor runs a lambda, and the host's first one is slow.
        for (String argument : arguments) {
            given.add(argument);
        }
    }

    boolean hasNext() {
        while (expanded.isEmpty() && !given.isEmpty()) {
            String word = given.remove();
            if (expanding && word.startsWith("--source") && word.contains(" ")) {
                // Linux passes all the options on the "#!" line of a script as one word.
                expandTo(ArgumentFile.splitArgument(word));
            } else if (!expanding || !word.startsWith("@") || word.length() == 1) {
                expanded.add(word);
            } else if (word.startsWith("@@")) {
                expanded.add(word.substring(1));
            } else {
                expandTo(ArgumentFile.read(word.substring(1)));
            }
        }
        return !expanded.isEmpty();
    }

    private void expandTo(List<String> words) {
        for (String word : words) {
            expanded.add(word);
        }
    }

    /** Only after {@link #hasNext()} has said yes. */
    String next() {
        return expanded.remove();
    }

    /** An option's value: the one attached with "=", or else the next word. */
    String valueOf(String option, @Nullable String attached) {
        if (attached == null ? !hasNext() : attached.isEmpty()) {
            throw new UserError(option + " needs a value");
        }
        return attached == null ? next() : attached;
    }

    void stopExpanding() {
        expanding = false;
    }

    /** The remaining words as they stand. */
    List<String> rest() {
        List<String> rest = new ArrayList<>(expanded);
        rest.addAll(given);
        return rest;
    }
}
