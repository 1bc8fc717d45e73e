package dev.belljar.vm.natives.linux;

import com.sun.security.auth.module.UnixSystem;
import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.heap.GuestStrings;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.natives.io.NumberArrays;
import dev.belljar.vm.threads.GuestThread;

@NativesOf("com/sun/security/auth/module/UnixSystem")
final class AccountNatives {
    private AccountNatives() {}

    @Native
    static void getUnixInfo(GuestThread thread, @Ref long self) {
        UnixSystem account = thread.vm().gate().machine().account();
        long[] groups = account.getGroups();
        @Ref long guestGroups = GuestArrays.newPrimitives(thread, 'J', groups.length);
        NumberArrays.setLongs(thread, guestGroups, groups);
        Fields.setReference(thread, self, "groups", guestGroups);
        Fields.setReference(thread, self, "username", GuestStrings.toGuestOrNull(thread, account.getUsername()));
        Fields.setLong(thread, self, "uid", account.getUid());
        Fields.setLong(thread, self, "gid", account.getGid());
    }
}
