/** Checks inside the class library: those that keep a guest type-safe, and those of a policy file. */
@NullMarked
package dev.belljar.vm.guards;

import org.jspecify.annotations.NullMarked;
