package dev.belljar.vm.code;

import dev.belljar.vm.metadata.GuestMethod;
import org.jspecify.annotations.Nullable;

/** A place in a method, and the places in the methods that it was inlined into. */
public record Scope(GuestMethod method, int bci, @Nullable Scope caller) {}
