/** The subcommands, which picocli parses. */
@NullMarked
package dev.belljar.cli.command;

import org.jspecify.annotations.NullMarked;
