package dev.belljar.api;

import java.util.Map;

/** The options of the module system. Values have the syntax of the {@code java} flag of the same name. */
public enum ModuleOption {
    /** {@code --module-path}. */
    MODULE_PATH("--module-path", "jdk.module.path", false),
    /** {@code --upgrade-module-path}. */
    UPGRADE_MODULE_PATH("--upgrade-module-path", "jdk.module.upgrade.path", false),
    /** {@code --limit-modules}. */
    LIMIT_MODULES("--limit-modules", "jdk.module.limitmods", false),
    /** {@code --illegal-native-access}. */
    ILLEGAL_NATIVE_ACCESS("--illegal-native-access", "jdk.module.illegal.native.access", false),
    /** {@code --add-modules}. */
    ADD_MODULES("--add-modules", "jdk.module.addmods", true),
    /** {@code --add-reads}. */
    ADD_READS("--add-reads", "jdk.module.addreads", true),
    /** {@code --add-exports}. */
    ADD_EXPORTS("--add-exports", "jdk.module.addexports", true),
    /** {@code --add-opens}. */
    ADD_OPENS("--add-opens", "jdk.module.addopens", true),
    /** {@code --patch-module}. */
    PATCH_MODULE("--patch-module", "jdk.module.patch", true),
    /** {@code --enable-native-access}. */
    ENABLE_NATIVE_ACCESS("--enable-native-access", "jdk.module.enable.native.access", true);

    private final String flag;
    private final String property;
    private final boolean repeatable;

    ModuleOption(String flag, String property, boolean repeatable) {
        this.flag = flag;
        this.property = property;
        this.repeatable = repeatable;
    }

    /** The option's spelling on a command line. */
    public String flag() {
        return flag;
    }

    /** The class library reads module options from system properties, numbering those that may be repeated. */
    void addTo(Map<String, String> properties, String value) {
        if (!repeatable) {
            properties.put(property, value);
            return;
        }
        int index = 0;
        while (properties.putIfAbsent(property + "." + index, value) != null) {
            index++;
        }
    }
}
