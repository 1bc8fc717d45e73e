/** Sockets, addresses and network interfaces. */
@NullMarked
package dev.belljar.vm.natives.net;

import org.jspecify.annotations.NullMarked;
