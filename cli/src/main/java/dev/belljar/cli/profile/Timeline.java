package dev.belljar.cli.profile;

import com.google.gson.stream.JsonWriter;
import dev.belljar.api.Profile;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Writes a profile in the Trace Event Format, which Perfetto opens: a track for each thread and each kind of incident. */
final class Timeline {
    private final JsonWriter json;
    private int track;

    private Timeline(JsonWriter json) {
        this.json = json;
    }

    static void write(Profile profile, OutputStream stream) throws IOException {
        JsonWriter json = new JsonWriter(new BufferedWriter(new OutputStreamWriter(stream, StandardCharsets.UTF_8)));
        Timeline timeline = new Timeline(json);
        json.beginObject().name("traceEvents").beginArray();
        for (Profile.Track thread : profile.tracks()) {
            timeline.beginTrack(thread.threadName());
            if (profile.event() == Profile.Event.ALLOC) {
                timeline.writeAllocations(thread.samples());
            } else {
                timeline.writeSlices(thread.samples());
            }
        }
        for (String kind : List.of("compilation", "exit", "collection")) {
            timeline.writeIncidents(kind, profile.incidents());
        }
        json.endArray().endObject().flush();
    }

    private void beginTrack(String name) throws IOException {
        track++;
        event("M", "thread_name", 0)
                .name("args")
                .beginObject()
                .name("name")
                .value(name)
                .endObject()
                .endObject();
    }

    private void writeAllocations(List<Profile.Sample> samples) throws IOException {
        for (Profile.Sample sample : samples) {
            event("i", sample.top().name(), sample.endNanos()).name("args").beginObject();
            json.name("bytes").value(sample.weight()).name("stack").beginArray();
            for (Profile.Frame frame : sample.top().stack()) {
                json.value(frame.name());
            }
            json.endArray().endObject().endObject();
        }
    }

    /** A frame's slice goes on for as long as adjoining samples have that frame in the same tier. */
    private void writeSlices(List<Profile.Sample> samples) throws IOException {
        List<Profile.Frame> open = List.of();
        long now = 0;
        for (Profile.Sample sample : samples) {
            List<Profile.Frame> stack = sample.top().stack();
            int shared = sample.startNanos() > now ? 0 : sharedDepth(open, stack);
            close(open, shared, now);
            for (Profile.Frame frame : stack.subList(shared, stack.size())) {
                event("B", frame.name(), sample.startNanos())
                        .name("cat")
                        .value(Stacks.label(frame.tier()))
                        .endObject();
            }
            open = stack;
            now = sample.endNanos();
        }
        close(open, 0, now);
    }

    private static int sharedDepth(List<Profile.Frame> one, List<Profile.Frame> other) {
        int depth = 0;
        while (depth < Math.min(one.size(), other.size())
                && one.get(depth).name().equals(other.get(depth).name())
                && one.get(depth).tier() == other.get(depth).tier()) {
            depth++;
        }
        return depth;
    }

    private void close(List<Profile.Frame> open, int keptDepth, long nanos) throws IOException {
        for (Profile.Frame frame : open.subList(keptDepth, open.size()).reversed()) {
            event("E", frame.name(), nanos).endObject();
        }
    }

    private void writeIncidents(String kind, List<Profile.Incident> incidents) throws IOException {
        beginTrack("Belljar " + kind + "s");
        for (Profile.Incident incident : incidents) {
            if (incident.kind().equals(kind)) {
                event(incident.nanos() == 0 ? "i" : "X", incident.subject(), incident.startNanos());
                json.name("cat").value(kind).name("dur").value(micros(incident.nanos()));
                json.name("args")
                        .beginObject()
                        .name("detail")
                        .value(incident.detail())
                        .endObject()
                        .endObject();
            }
        }
    }

    /** Leaves the event's object open. */
    private JsonWriter event(String phase, String name, long nanos) throws IOException {
        json.beginObject()
                .name("ph")
                .value(phase)
                .name("name")
                .value(name)
                .name("ts")
                .value(micros(nanos));
        return json.name("pid").value(1).name("tid").value(track);
    }

    private static BigDecimal micros(long nanos) {
        return BigDecimal.valueOf(nanos, 3);
    }
}
