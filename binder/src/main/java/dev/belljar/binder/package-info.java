/** The annotation processor that turns typed native methods into dispatch tables. */
@NullMarked
package dev.belljar.binder;

import org.jspecify.annotations.NullMarked;
