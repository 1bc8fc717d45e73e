package dev.belljar.api;

import dev.belljar.vm.diagnostics.Sampler;
import dev.belljar.vm.diagnostics.StackNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Copies what a sampler has recorded into a {@link Profile}, which refers to nothing of the VM. */
final class Profiles {
    private final Map<StackNode, Profile.Frame> frames = new HashMap<>();

    private Profiles() {}

    static Profile of(Profile.Event event, Sampler sampler) {
        List<Profile.Incident> incidents = sampler.incidents().stream()
                .map(each -> new Profile.Incident(
                        each.kind(), each.subject(), each.detail(), each.startNanos(), each.nanos()))
                .toList();
        return new Profile(
                event, sampler.tracks().stream().map(new Profiles()::track).toList(), incidents);
    }

    private Profile.Track track(Sampler.Track track) {
        return new Profile.Track(
                track.threadName(),
                track.samples().stream()
                        .map(each -> new Profile.Sample(
                                frame(each.stack()), each.startNanos(), each.endNanos(), each.weight()))
                        .toList());
    }

    private Profile.Frame frame(StackNode node) {
        Profile.Frame frame = frames.get(node);
        if (frame == null) {
            StackNode caller = node.caller();
            frame = new Profile.Frame(
                    caller == null ? null : frame(caller),
                    node.name(),
                    node.line(),
                    Profile.Tier.valueOf(node.kind().name()));
            frames.put(node, frame);
        }
        return frame;
    }
}
