package dev.belljar.cli.command;

import dev.belljar.api.Belljar;
import dev.belljar.api.Inspector;
import dev.belljar.api.Program;
import dev.belljar.cli.launch.LaunchLine;
import dev.belljar.cli.launch.Launcher;
import dev.belljar.cli.support.OutputFile;
import dev.belljar.cli.support.Terminal;
import dev.belljar.cli.support.UserError;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "inspect",
        description = "Run a program, then show classes, loaders or what became of a method, or dump the heap.",
        customSynopsis = {
            "belljar inspect [options] [VM options] (CLASS | -jar FILE | FILE.java) [arguments]",
            "   or: belljar inspect --class NAME [VM options]"
        },
        preprocessor = LaunchingCommand.LaunchWordFilter.class)
final class InspectCommand extends LaunchingCommand {
    @Option(
            names = "--class",
            paramLabel = "NAME",
            description = "Show a class's bytecode and the verifier's verdict. Needs no program. May be repeated.")
    List<String> classes = new ArrayList<>();

    @Option(names = "--loaders", description = "Show the tree of class loaders.")
    boolean loaders;

    @Option(
            names = "--method",
            paramLabel = "CLASS.METHOD",
            description =
                    "Show a method's profile, what was inlined into it or not and why, and its host bytecode. May be repeated.")
    List<String> methods = new ArrayList<>();

    @Option(
            names = "--heap-dump",
            paramLabel = "FILE",
            description = "Write the heap as HPROF, when it first runs out of room or else when the program ends.")
    @Nullable
    Path heapDump;

    private final List<String> problems = new CopyOnWriteArrayList<>();

    @Override
    boolean takesProgram() {
        return true;
    }

    /** The exit status is the program's, or 1 if that is 0 and a question has no answer. */
    @Override
    public Integer call() {
        LaunchLine line = launchLine();
        Program program = line.program();
        boolean needsProgram = loaders || !methods.isEmpty() || heapDump != null;
        if (classes.isEmpty() && !needsProgram) {
            throw new UserError("inspect needs --class, --loaders, --method or --heap-dump");
        }
        if (program == null && needsProgram) {
            throw new UserError("--loaders, --method and --heap-dump need a main class, a jar or a source file");
        }
        Belljar vm = Launcher.prepare(line, program != null ? program : Program.ofClass(classes.getFirst()), false);
        Inspector inspector = vm.inspect();
        if (program == null) {
            inspector.skipProgram();
        }
        ask(inspector);
        int status = Launcher.execute(line, vm);
        System.out.print(inspector.report());
        problems.addAll(inspector.problems());
        problems.forEach(problem -> System.err.println("belljar: " + Terminal.harmless(problem)));
        return status == 0 && !problems.isEmpty() ? 1 : status;
    }

    private void ask(Inspector inspector) {
        if (loaders) {
            inspector.askAboutLoaders();
        }
        classes.forEach(name -> inspector.askAboutClass(name.replace('/', '.')));
        for (String method : methods) {
            String name = method.replace("::", ".").replace('/', '.');
            int dot = name.lastIndexOf('.');
            if (dot <= 0 || dot == name.length() - 1) {
                throw new UserError("'" + method + "' is not a method such as java.util.HashMap.get");
            }
            inspector.askAboutMethod(name.substring(0, dot), name.substring(dot + 1));
        }
        if (heapDump != null) {
            OutputFile file = new OutputFile(heapDump.toString());
            inspector.dumpHeap(heap -> dump(heap, file));
        }
    }

    /** A heap holds whatever secrets the program does, so only its owner may read the file. */
    private void dump(Inspector.Heap heap, OutputFile file) {
        try {
            file.write(
                    heap::writeTo, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        } catch (UserError e) {
            problems.add(String.valueOf(e.getMessage()));
        }
    }
}
