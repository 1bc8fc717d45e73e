package dev.belljar.vm.natives.linux;

import dev.belljar.vm.gate.files.DirectoryWatcher;
import dev.belljar.vm.gate.poll.PipeSink;
import dev.belljar.vm.gate.poll.Pollable;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.natives.io.HostCall;
import dev.belljar.vm.natives.io.NumberArrays;
import dev.belljar.vm.threads.GuestThread;
import java.io.IOException;

@NativesOf("sun/nio/fs/LinuxWatchService")
final class WatchServiceNatives {
    private WatchServiceNatives() {}

    @Native
    static int eventSize() {
        return DirectoryWatcher.NAME_OFFSET;
    }

    @Native
    static @Ref long eventOffsets(GuestThread thread) {
        return NumberArrays.newInts(
                thread,
                DirectoryWatcher.WATCH_OFFSET,
                DirectoryWatcher.MASK_OFFSET,
                DirectoryWatcher.COOKIE_OFFSET,
                DirectoryWatcher.NAME_LENGTH_OFFSET,
                DirectoryWatcher.NAME_OFFSET);
    }

    @Native
    static int inotifyInit(GuestThread thread) {
        try (HostCall host = HostCall.begin(thread)) {
            return host.descriptors().add(host.gate().newWatcher());
        } catch (IOException failure) {
            throw UnixCalls.failure(thread, failure);
        }
    }

    @Native
    static int inotifyAddWatch(GuestThread thread, int watcher, long name, int mask) {
        try (HostCall host = HostCall.begin(thread)) {
            return host.descriptors().get(watcher, DirectoryWatcher.class).watch(host.locate(name), mask);
        } catch (IOException failure) {
            throw UnixCalls.failure(thread, failure);
        }
    }

    @Native
    static void inotifyRmWatch(GuestThread thread, int watcher, int watch) {
        try (HostCall host = HostCall.begin(thread)) {
            host.descriptors().get(watcher, DirectoryWatcher.class).unwatch(watch);
        } catch (IOException failure) {
            throw UnixCalls.failure(thread, failure);
        }
    }

    @Native
    static void configureBlocking(GuestThread thread, int number, boolean blocking) {
        try (HostCall host = HostCall.begin(thread)) {
            host.descriptors().get(number, Pollable.class).setBlocking(blocking);
        } catch (IOException failure) {
            throw UnixCalls.failure(thread, failure);
        }
    }

    /** The library only reads the first end and writes the second, so a pipe will do. */
    @Native
    static void socketpair(GuestThread thread, @Ref long ends) {
        int[] result;
        try (HostCall host = HostCall.begin(thread)) {
            result = PipeSink.openPipe(host.descriptors(), host.gate().readiness(), true);
        } catch (IOException failure) {
            throw UnixCalls.failure(thread, failure);
        }
        NumberArrays.setInts(thread, ends, result);
    }

    @Native
    static int poll(GuestThread thread, int first, int second) {
        try (HostCall host = HostCall.begin(thread)) {
            return host.gate()
                    .readiness()
                    .await(
                            Pollable.READABLE,
                            -1,
                            host.descriptors().get(first, Pollable.class),
                            host.descriptors().get(second, Pollable.class));
        } catch (IOException failure) {
            throw UnixCalls.failure(thread, failure);
        }
    }
}
