package dev.belljar.vm.natives.net;

import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.threads.GuestThread;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

@NativesOf({"sun/net/PortConfig", "sun/net/spi/DefaultProxySelector", "sun/net/dns/ResolverConfigurationImpl"})
final class NetworkSettingsNatives {
    private NetworkSettingsNatives() {}

    @Native
    static int getLower0(GuestThread thread) throws IOException {
        return thread.vm().gate().network().ephemeralPorts()[0];
    }

    @Native
    static int getUpper0(GuestThread thread) throws IOException {
        return thread.vm().gate().network().ephemeralPorts()[1];
    }

    /** Whether a desktop's proxy settings can be read. They cannot, as on any headless machine. */
    @Native("init")
    static boolean hasSystemProxies() {
        return false;
    }

    @Native
    static @Nullable String fallbackDomain0(GuestThread thread) throws IOException {
        String name = thread.vm().gate().network().localName();
        return name.contains(".") ? name.substring(name.indexOf('.') + 1) : null;
    }
}
