/** The guest's numbered handles on host resources, and the plain streams among them. */
@NullMarked
package dev.belljar.vm.gate.descriptor;

import org.jspecify.annotations.NullMarked;
