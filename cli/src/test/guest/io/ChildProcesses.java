import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Pipes, redirects, pipelines, environments and handles. */
public class ChildProcesses {
    static ProcessBuilder shell(String script) {
        return new ProcessBuilder("sh", "-c", script);
    }

    static String output(Process process) throws Exception {
        return new String(process.getInputStream().readAllBytes()).strip() + " / "
                + new String(process.getErrorStream().readAllBytes()).strip() + " / " + process.waitFor();
    }

    public static void main(String[] args) throws Exception {
        System.out.println(output(shell("echo out; echo err >&2; exit 3").start()));
        System.out.println(
                output(shell("echo out; echo err >&2").redirectErrorStream(true).start()));
        System.out.println(
                output(new ProcessBuilder("sh", "-c", "echo $# \"[$1][$2]\"", "name", "", "two words").start()));
        Process finished = shell("echo late").start();
        finished.waitFor();
        System.out.println(output(finished));
        Process cat = new ProcessBuilder("cat").start();
        try (OutputStream in = cat.getOutputStream()) {
            in.write("typed".getBytes());
        }
        System.out.println(output(cat));

        ProcessBuilder chosen = shell("echo $GIVEN ${HOME:-unset} ${PWD##*/}")
                .directory(Files.createDirectory(Path.of("inside")).toFile());
        chosen.environment().put("GIVEN", "a=b");
        chosen.environment().remove("HOME");
        System.out.println(output(chosen.start()) + " "
                + output(shell("echo $PATH").start()).startsWith(System.getenv("PATH")));

        File file = new File("captured");
        shell("echo one").redirectOutput(file).start().waitFor();
        shell("echo two >&2")
                .redirectError(Redirect.appendTo(file))
                .redirectOutput(Redirect.DISCARD)
                .start()
                .waitFor();
        new ProcessBuilder("cat")
                .redirectInput(file)
                .redirectOutput(Redirect.INHERIT)
                .start()
                .waitFor();
        System.out.println(output(ProcessBuilder.startPipeline(
                        List.of(shell("echo b; echo a"), new ProcessBuilder("sort"), shell("tr -d '\\n'")))
                .getLast()));
        try {
            new ProcessBuilder("./no-such-program").start();
        } catch (IOException e) {
            System.out.println(e);
        }

        Process waiting = new ProcessBuilder("cat").start();
        ProcessHandle self = ProcessHandle.current();
        System.out.println(waiting.isAlive() + " "
                + waiting.toHandle().parent().orElseThrow().equals(self) + " "
                + self.children().anyMatch(waiting.toHandle()::equals) + " "
                + waiting.info().startInstant().isPresent() + " " + waiting.waitFor(10, TimeUnit.MILLISECONDS));
        waiting.toHandle().destroyForcibly();
        System.out.println(
                waiting.onExit().get().exitValue() + " " + waiting.toHandle().isAlive());
    }
}
