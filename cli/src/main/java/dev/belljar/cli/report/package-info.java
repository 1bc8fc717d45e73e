/** The results of {@code bench} and {@code compare}, and the forms in which they are shown. */
@NullMarked
package dev.belljar.cli.report;

import org.jspecify.annotations.NullMarked;
