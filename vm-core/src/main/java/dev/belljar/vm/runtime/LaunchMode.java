package dev.belljar.vm.runtime;

/** How a program is named. */
public enum LaunchMode {
    CLASS,
    JAR,
    MODULE,
    SOURCE
}
