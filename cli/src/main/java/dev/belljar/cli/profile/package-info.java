/** Presents a profile: as tables, a flame graph, collapsed stacks or a timeline. */
@NullMarked
package dev.belljar.cli.profile;

import org.jspecify.annotations.NullMarked;
