/** What the launcher and the subcommands share. */
@NullMarked
package dev.belljar.cli.support;

import org.jspecify.annotations.NullMarked;
