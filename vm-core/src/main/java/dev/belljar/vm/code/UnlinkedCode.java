package dev.belljar.vm.code;

import dev.belljar.vm.embedding.HostFunctionCode;
import dev.belljar.vm.interpreter.InterpretedCode;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.natives.binding.ForeignNatives;
import dev.belljar.vm.natives.binding.NativeCode;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.threads.GuestThread;

/** Stands in for a method until its first call, and then finds what should run it. */
public final class UnlinkedCode extends Code {
    private final GuestMethod method;

    public UnlinkedCode(GuestMethod method) {
        this.method = method;
    }

    @Override
    public long callFromStack(long env, long sp) {
        link(GuestThread.current(), sp);
        return method.code.callFromStack(env, sp);
    }

    /** Installs the method's code. The arguments lie at {@code sp}, and stay rooted meanwhile. */
    public void link(GuestThread thread, long sp) {
        Vm vm = thread.vm();
        Code code = method.owner().loader().isTrusted()
                ? NativeCode.bind(method)
                : method.isNative() ? HostFunctionCode.bind(method) : null;
        boolean compileFirst = code == null && vm.compilesAtFirstCall();
        if (code == null && !method.isNative() && !compileFirst) {
            code = InterpretedCode.of(thread, method, sp);
        }
        if (code == null) {
            FrameSite site = vm.sites().add(FrameSite.ofArguments(method));
            try {
                site.enter(thread.env(), sp);
                code = method.isNative() ? ForeignNatives.bind(thread, method) : compile(thread, sp);
            } finally {
                thread.setTop(sp);
                vm.sites().remove(site);
            }
        }
        vm.methods().replace(method, this, code);
    }

    private Code compile(GuestThread thread, long sp) {
        Code interpreted = InterpretedCode.of(thread, method, sp);
        thread.vm().methods().replace(method, this, interpreted);
        if (method.registerCode().guard() == null) {
            thread.vm().compiler().compileAndWait(thread, method);
        }
        return interpreted;
    }
}
