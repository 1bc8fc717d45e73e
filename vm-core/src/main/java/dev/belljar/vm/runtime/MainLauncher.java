package dev.belljar.vm.runtime;

import dev.belljar.vm.classfile.MethodInfo;
import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.heap.GuestStrings;
import dev.belljar.vm.heap.Mirrors;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.threads.Calls;
import dev.belljar.vm.threads.GuestException;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Thrown;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The body of a VM's first thread: what the {@code java} launcher does, from the boot to the shutdown. */
final class MainLauncher implements Consumer<GuestThread> {
    private static final String HELPER = "sun/launcher/LauncherHelper";
    private static final String SOURCE_LAUNCHER = "jdk.compiler/com.sun.tools.javac.launcher.SourceLauncher";

    private final LaunchMode mode;
    private final String what;
    private final List<String> arguments;

    MainLauncher(LaunchMode mode, String what, List<String> arguments) {
        this.mode = mode;
        this.what = mode == LaunchMode.SOURCE ? SOURCE_LAUNCHER : what;
        this.arguments = new ArrayList<>(arguments);
        if (mode == LaunchMode.SOURCE) {
            this.arguments.addFirst(what);
        }
    }

    @Override
    public void accept(GuestThread thread) {
        Vm vm = thread.vm();
        if (!BootSequence.run(thread)) {
            vm.halt(1);
            return;
        }
        vm.observer().programStarts(thread);
        Thrown thrown = null;
        try {
            callMain(thread, loadMainClass(thread));
        } catch (GuestException e) {
            thrown = Thrown.of(thread, thread.pendingException());
        }
        vm.lifeCycle().detach(thread);
        vm.lifeCycle().shutDownAfterLastThread(thread);
        vm.observer().programEnds(thread);
        vm.ending().end(new Ending.Finished(thrown));
    }

    private GuestClass loadMainClass(GuestThread thread) {
        int launchMode = Fields.getStaticInt(thread, thread.vm().bootClass(thread, HELPER), "LM_".concat(mode.name()));
        return Mirrors.classOf(
                thread,
                Calls.invokeStatic(
                        thread,
                        HELPER,
                        "checkAndLoadMain",
                        "(ZILjava/lang/String;)Ljava/lang/Class;",
                        1,
                        launchMode,
                        GuestStrings.toGuest(thread, what)));
    }

    private void callMain(GuestThread thread, GuestClass mainClass) {
        Vm vm = thread.vm();
        GuestClass helper = vm.bootClass(thread, HELPER);
        boolean takesArguments = Fields.getStatic(helper, "noArgMain") == 0;
        GuestMethod main = mainClass.requireMethod("main", takesArguments ? "([Ljava/lang/String;)V" : "()V");
        vm.initializer().initialize(thread, mainClass);
        long[] values = takesArguments
                ? new long[] {GuestStrings.toGuestArray(thread, arguments.toArray(new String[0]))}
                : new long[0];
        if (main.isStatic()) {
            Calls.invoke(thread, main, values);
        } else {
            long instance = vm.heap().newInstance(thread, mainClass);
            Calls.invoke(thread, mainClass.requireMethod(MethodInfo.CONSTRUCTOR, "()V"), instance);
            Calls.invoke(thread, main, Calls.withReceiver(instance, values));
        }
    }
}
