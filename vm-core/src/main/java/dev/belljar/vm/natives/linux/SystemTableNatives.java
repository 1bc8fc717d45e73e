package dev.belljar.vm.natives.linux;

import dev.belljar.vm.gate.NativeText;
import dev.belljar.vm.gate.descriptor.Errno;
import dev.belljar.vm.gate.files.Accounts;
import dev.belljar.vm.gate.files.MountTable;
import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.natives.io.HostCall;
import dev.belljar.vm.natives.io.RawBuffers;
import dev.belljar.vm.threads.GuestThread;
import java.io.IOException;
import java.util.List;

/** The tables of users, groups and mounted file systems. */
@NativesOf({UnixCalls.DISPATCHER, UnixCalls.LINUX_DISPATCHER})
final class SystemTableNatives {
    private static final int NOT_FOUND = -1;
    private static final List<String> MOUNT_FIELDS = List.of("name", "dir", "fstype", "opts");

    private SystemTableNatives() {}

    @Native
    static void init() {}

    @Native
    static @Ref long getpwuid(GuestThread thread, int id) {
        return nameOf(thread, Accounts.USERS, id);
    }

    @Native
    static @Ref long getgrgid(GuestThread thread, int id) {
        return nameOf(thread, Accounts.GROUPS, id);
    }

    @Native
    static int getpwnam0(GuestThread thread, long name) {
        return idOf(thread, Accounts.USERS, name);
    }

    @Native
    static int getgrnam0(GuestThread thread, long name) {
        return idOf(thread, Accounts.GROUPS, name);
    }

    private static @Ref long nameOf(GuestThread thread, Accounts accounts, int id) {
        String result;
        try (HostCall host = HostCall.begin(thread)) {
            result = accounts.nameOf(host.files(), id).orElseThrow(Errno.ENOENT::exception);
        } catch (IOException failure) {
            throw UnixCalls.failure(thread, failure);
        }
        return GuestArrays.newBytes(thread, NativeText.encode(result));
    }

    private static int idOf(GuestThread thread, Accounts accounts, long name) {
        try (HostCall host = HostCall.begin(thread)) {
            return accounts.idOf(host.files(), NativeText.decode(RawBuffers.cString(name)))
                    .orElse(NOT_FOUND);
        }
    }

    @Native
    static long setmntent0(GuestThread thread, long name, long mode) {
        try (HostCall host = HostCall.begin(thread)) {
            return host.descriptors().add(new MountTable(host.files().readAll(host.locate(name))));
        } catch (IOException failure) {
            throw UnixCalls.failure(thread, failure);
        }
    }

    /** The library measures the lines to size a buffer, which is not used here; so there are none to measure. */
    @Native
    static int getlinelen(long table) {
        return NOT_FOUND;
    }

    @Native
    static void rewind(long table) {}

    @Native
    static int getmntent0(GuestThread thread, long table, @Ref long entry, long buffer, int room) throws IOException {
        List<byte[]> fields = thread.vm()
                .gate()
                .descriptors()
                .get((int) table, MountTable.class)
                .next();
        for (int index = 0; index < fields.size(); index++) {
            Fields.setReference(
                    thread, entry, MOUNT_FIELDS.get(index), GuestArrays.newBytes(thread, fields.get(index)));
        }
        return fields.isEmpty() ? NOT_FOUND : 0;
    }
}
