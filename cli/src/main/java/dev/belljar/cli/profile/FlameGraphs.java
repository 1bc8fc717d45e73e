package dev.belljar.cli.profile;

import dev.belljar.api.Profile;
import dev.belljar.cli.support.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import one.convert.Arguments;
import one.convert.CallStack;
import one.convert.FlameGraph;
import one.convert.Frame;

/** Writes stacks through async-profiler's converter. */
final class FlameGraphs {
    private static final String START_OF_DATA = "const cpool = [";

    private FlameGraphs() {}

    /** One line for each stack: frames as {@code name:line_[tier]}, separated by semicolons, and then the weight. */
    static void writeCollapsed(Profile profile, OutputStream stream) throws IOException {
        Arguments arguments = new Arguments();
        arguments.output = "collapsed";
        stream.write(render(profile, arguments, true).getBytes(StandardCharsets.UTF_8));
    }

    /** A page that needs nothing else. The lines of one method are one box. */
    static void writeHtml(Profile profile, OutputStream stream) throws IOException {
        Arguments arguments = new Arguments();
        arguments.title = Stacks.describe(profile.event())
                + (profile.event() == Profile.Event.ALLOC ? ", in bytes" : ", in microseconds");
        // With the root at the bottom, the deep stacks of class loading push everything else off the screen.
        arguments.inverted = true;
        String page = render(profile, arguments, false);
        // The converter quotes names for JavaScript but not for HTML, where one could end the script.
        int start = page.indexOf(START_OF_DATA);
        int end = page.lastIndexOf("</script>");
        String safe = page.substring(0, start) + page.substring(start, end).replace("<", "\\x3c") + page.substring(end);
        stream.write(safe.getBytes(StandardCharsets.UTF_8));
    }

    private static String render(Profile profile, Arguments arguments, boolean withLines) throws IOException {
        FlameGraph graph = new FlameGraph(arguments);
        Stacks.weights(profile).forEach((top, weight) -> {
            CallStack stack = new CallStack();
            for (Profile.Frame frame : top.stack()) {
                String name = Terminal.harmless(frame.name());
                stack.push(withLines && frame.line() >= 0 ? name + ":" + frame.line() : name, typeOf(frame.tier()));
            }
            graph.addSample(stack, Stacks.inUnits(profile, weight));
        });
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        graph.dump(bytes);
        return bytes.toString(StandardCharsets.UTF_8);
    }

    private static byte typeOf(Profile.Tier tier) {
        return switch (tier) {
            case INTERPRETED -> Frame.TYPE_INTERPRETED;
            case COMPILED -> Frame.TYPE_JIT_COMPILED;
            case INLINED -> Frame.TYPE_INLINED;
            case NATIVE -> Frame.TYPE_NATIVE;
            case VM -> Frame.TYPE_CPP;
        };
    }
}
