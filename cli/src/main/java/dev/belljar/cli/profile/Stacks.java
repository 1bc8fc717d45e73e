package dev.belljar.cli.profile;

import dev.belljar.api.Profile;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** A profile without its times and threads. */
final class Stacks {
    private Stacks() {}

    /** The weight of each distinct stack, by its top frame. */
    static Map<Profile.Frame, Long> weights(Profile profile) {
        Map<Profile.Frame, Long> weights = new LinkedHashMap<>();
        for (Profile.Track track : profile.tracks()) {
            track.samples().forEach(sample -> weights.merge(sample.top(), sample.weight(), Long::sum));
        }
        return weights;
    }

    /** Flame graphs count in whole numbers: bytes, or microseconds. */
    static long inUnits(Profile profile, long weight) {
        return profile.event() == Profile.Event.ALLOC ? weight : Math.ceilDiv(weight, 1000);
    }

    static String describe(Profile.Event event) {
        return switch (event) {
            case CPU -> "Processor time";
            case WALL -> "Elapsed time";
            case ALLOC -> "Allocation";
            case LOCK -> "Time spent waiting for locks";
        };
    }

    static String label(Profile.Tier tier) {
        return tier == Profile.Tier.VM ? "VM" : tier.name().toLowerCase(Locale.ROOT);
    }
}
