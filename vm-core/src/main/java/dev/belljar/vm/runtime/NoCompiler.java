package dev.belljar.vm.runtime;

import dev.belljar.vm.code.Code;
import dev.belljar.vm.code.MethodCompiler;
import dev.belljar.vm.code.RegisterCode;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.threads.GuestThread;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Serves a VM that has no compiler on its class path, where everything stays interpreted. */
final class NoCompiler implements MethodCompiler {
    NoCompiler(Vm vm) {
        if (vm.logs(LogTopic.JIT)) {
            vm.log("jit", "Nothing will be compiled: belljar-jit is not on the class path");
        }
    }

    @Override
    public void methodIsWarm(GuestThread thread, RegisterCode code) {}

    @Override
    public @Nullable Code loopIsWarm(GuestThread thread, RegisterCode code, int headPosition) {
        return null;
    }

    @Override
    public void compileAndWait(GuestThread thread, GuestMethod method) {}

    @Override
    public void forget(Set<GuestClass> unloaded) {}

    @Override
    public Counts counts() {
        return new Counts(0, 0, 0, 0, 0);
    }
}
