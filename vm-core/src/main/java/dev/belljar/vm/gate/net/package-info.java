/** The guest's sockets, name look-ups and view of the network interfaces. */
@NullMarked
package dev.belljar.vm.gate.net;

import org.jspecify.annotations.NullMarked;
