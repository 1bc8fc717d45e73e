/** The {@code java}-style launcher. It is on every guest's start-up path, so it loads no library unless asked. */
@NullMarked
package dev.belljar.cli.launch;

import org.jspecify.annotations.NullMarked;
