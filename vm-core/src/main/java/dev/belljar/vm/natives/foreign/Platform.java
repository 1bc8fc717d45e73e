package dev.belljar.vm.natives.foreign;

/** Says whether this is the one platform whose calling convention the VM knows. */
public final class Platform {
    private Platform() {}

    public static boolean isSupported() {
        return "Linux".equals(System.getProperty("os.name")) && "amd64".equals(System.getProperty("os.arch"));
    }

    public static String refusal() {
        return "Belljar runs native code on Linux x86-64 only, and this is " + System.getProperty("os.name") + " on "
                + System.getProperty("os.arch");
    }
}
